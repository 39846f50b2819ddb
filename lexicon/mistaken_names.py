"""Readings that take a player's name for something else: for dice, or for other players."""

from collections.abc import Sequence
from itertools import pairwise

from engine.game import Awaiting
from lexicon.builders import Said
from lexicon.phrasebook import dice_words, roll_words
from lexicon.wording import load
from lexicon.words import UNITS, Word, words_of


def takes_a_player_for_a_die(words: Sequence[Word], said: Said) -> bool:
    """Trey and Ace are people while names are due, and after the wake word."""
    if not said.faces() or not (said.context.awaiting is Awaiting.NAMES or said.has("addressed")):
        return False
    either_way = dice_words() & _first_names(said)
    return sum(word.plain in either_way for word in words) > _named_among(either_way, said)


def takes_a_player_for_a_roll(words: Sequence[Word], said: Said) -> bool:
    """Where Mia plays, her name is the roll only if it stands alone, or as in "a Mia" and "I got Mia"."""
    either_way = roll_words(said.context.game) & _first_names(said)
    if not either_way or not (said.faces() or said.has("named")) or len(words) == 1:
        return False
    leads_in = load("parts")["before_a_roll"].split()
    after_a_lead_in = (word for before, word in pairwise(words) if before.plain in leads_in and not word.after_pause)
    as_rolls = sum(word.plain in either_way for word in after_a_lead_in)
    return sum(word.plain in either_way for word in words) > as_rolls + _named_among(either_way, said)


def misjoins_a_name(words: Sequence[Word], said: Said) -> bool:
    """Where all three play, "John Paul" is John-Paul, and "John, Paul" is the other two."""
    named = {player for _, player in said.players()}
    for player in said.context.players if named else ():
        name = words_of(player)
        # "Give Sam two" may well be for Sam, though Sam 2 plays.
        if len(name) < 2 or name[-1] in UNITS:
            continue
        parts = {other for other in said.context.players if set(words_of(other)) < set(name)}
        stretches = (words[at : at + len(name)] for at in range(len(words)))
        found = [each for each in stretches if tuple(word.plain for word in each) == name]
        is_whole = any(not any(word.after_pause for word in each[1:]) for each in found)
        if (player not in named and named & parts) if is_whole else (found and parts and player in named):
            return True
    return False


def _first_names(said: Said) -> set[str]:
    return {word for player in said.context.players for word in words_of(player)[:1]}


def _named_among(names: frozenset[str], said: Said) -> int:
    return sum(not names.isdisjoint(words_of(player)[:1]) for _, player in said.players())
