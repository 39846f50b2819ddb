"""Mia shows nothing beyond the bluffing round."""

from lexicon.games.bluffing.stage import BluffingStaging

STAGING = BluffingStaging
