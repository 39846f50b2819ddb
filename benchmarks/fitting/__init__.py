"""Fits the weights by which guesses are judged. docs/contributing/hearing.md has the method."""
