"""What can be said at the table, and what the app says back."""
