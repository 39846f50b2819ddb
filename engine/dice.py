"""Rolls, and the ways in which each can come up."""

from collections import Counter
from itertools import product

FACES = range(1, 7)

Roll = tuple[int, ...]
"""The faces, from high to low."""


def roll_of(*faces: int) -> Roll:
    return tuple(sorted(faces, reverse=True))


def digits(roll: Roll) -> str:
    return "".join(map(str, roll))


def ways(dice: int) -> Counter[Roll]:
    """Every roll of so many dice, with the number of equally likely throws that give it."""
    return Counter(roll_of(*faces) for faces in product(FACES, repeat=dice))


def totalling(total: int, dice: int = 2) -> frozenset[Roll]:
    return frozenset(roll for roll in ways(dice) if sum(roll) == total)
