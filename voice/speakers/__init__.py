"""Telling voices apart. docs/contributing/voices.md explains it."""
