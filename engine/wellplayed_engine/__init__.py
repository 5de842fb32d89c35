"""The rules of both games: pure Python, with no I/O, clock or global random."""
