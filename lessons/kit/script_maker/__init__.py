"""Copies the project's own functions into the code that learners read and run."""
