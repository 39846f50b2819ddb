"""Saved evenings. docs/history.md describes the format."""

from diceref.store.journal import Journal

__all__ = ["Journal"]
