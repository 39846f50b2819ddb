"""Keeps the referee's own voice out of what it hears."""
