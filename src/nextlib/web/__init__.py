"""The HTTP front: a JSON API and one page, both over nextlib.advice."""
