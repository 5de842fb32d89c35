"""Scripts that set a checkout up. They need nothing but the standard library."""
