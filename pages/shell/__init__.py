"""What surrounds every page: navigation, the visitor's state, the address, keys and storage."""
