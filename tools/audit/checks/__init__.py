"""The audit's checks. Each returns one `Finding`."""
