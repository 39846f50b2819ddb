"""Mia needs nothing beyond its templates and the bluffing round's narration."""

from lexicon.games.bluffing.narration import BluffingNarration

NARRATION = BluffingNarration
