"""Finds the leaks in a table, and scores it without them."""
