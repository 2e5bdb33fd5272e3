"""Reads the libraries that a project uses and recommends the next ones."""
