"""Trains the classifier of sentences. docs/understanding.md has the command."""
