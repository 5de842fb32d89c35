"""Scripts that make or fetch the files that the app ships."""
