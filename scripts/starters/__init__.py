"""The steps of build_starters.py."""
