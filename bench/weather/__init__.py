"""Measurements of the weather feature. docs/weather.md has the figures."""
