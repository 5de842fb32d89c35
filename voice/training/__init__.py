"""Trains the speech model's network for a gym. docs/hearing.md has the command and the recipe."""
