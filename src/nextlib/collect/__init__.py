"""Turning an organisation's repositories into a usage table."""
