"""Saved evenings. docs/contributing/storage.md describes the format."""

from diceref.store.journal import Journal

__all__ = ["Journal"]
