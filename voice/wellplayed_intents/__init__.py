"""The classifier of sentences, as data. A phone loads it when it first listens."""
