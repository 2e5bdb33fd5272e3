"""The projects x libraries table, library names, and what every layer shares."""
