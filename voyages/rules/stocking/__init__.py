"""Inventing what is at a place, from a seed and tables. The same of both always give the same world."""
