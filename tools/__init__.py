"""Scripts that set a checkout up. All but `icons` need only the standard library."""
