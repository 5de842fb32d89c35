"""The screens of a game under way. They work alike at any kind of table."""
