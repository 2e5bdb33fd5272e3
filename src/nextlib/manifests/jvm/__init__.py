"""Readers of Maven and Gradle builds."""
