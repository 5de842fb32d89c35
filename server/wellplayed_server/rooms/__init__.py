"""Shared rooms: the server runs the engine, stores what it decides, and only then announces it."""
