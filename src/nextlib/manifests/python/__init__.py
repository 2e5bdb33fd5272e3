"""Readers of Python projects."""
