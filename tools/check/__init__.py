"""Reads a notebook or a script, without running it, for the lines that leak. See `run.py`."""
