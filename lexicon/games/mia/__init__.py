"""Mia in English."""
