"""Joins the screens to the microphone and the narrator."""
