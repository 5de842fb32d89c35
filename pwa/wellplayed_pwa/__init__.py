"""The screens, and the static site that carries them to a phone."""
