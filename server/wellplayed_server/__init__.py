"""The Flask server, its rooms and the command line."""
