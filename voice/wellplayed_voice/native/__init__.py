"""Hearing on a computer, for `wellplayed hear` and the benchmark. No phone gets this package."""
