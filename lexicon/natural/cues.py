"""What any utterance gives the follower, move or not: whom and what numbers it mentions, and its words as signs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from engine.habits import Mentions
from lexicon.context import Context
from lexicon.natural.sentence import DIE, NUMBER, OTHER, PLAYER, PLAYERS_IS, Token, tokens_of
from lexicon.phrasebook import name_words
from lexicon.wording import load
from lexicon.words import UNITS, words_of

# What makes a nickname of the start of a name: Gem, Gemmy, Robbo.
_NICKNAME = re.compile(r"(\w{3,}?)(?:(?<=(\w))\2)?(?:y|ie|e|o|s)?(?:'s)?")
LONGEST_SET_PHRASE = 4


def cues_in(text: str, context: Context) -> tuple[Mentions, tuple[str, ...]]:
    tokens = tokens_of(text, context, name_words(context))
    named = [_player_named(token, context) for token in tokens]
    players = tuple(dict.fromkeys(filter(None, named)))
    runs = list(_runs(tokens))
    numbers = dict.fromkeys(run[-1] for run in runs if len(run) == 1 or _ends_in_its_total(run))
    # A remark may start with a number: "six five one, one pip short".
    has_a_remark = any(token.shape not in (DIE, NUMBER) for token in tokens)
    ends = ((run, end) for run in runs for end in (len(run), len(run) - (has_a_remark or _ends_in_its_total(run))))
    dice = dict.fromkeys(tuple(sorted(run[:end], reverse=True)) for run, end in ends if end > 1 and max(run[:end]) <= 6)
    signs = [PLAYER if name else token.shape for token, name in zip(tokens, named, strict=True)]
    # "Bob drinks, Cat rolls" depends on who is named first.
    in_order = [f"{PLAYER}{players.index(name)}" if name else sign for sign, name in zip(signs, named, strict=True)]
    cues = "always", *_cues(signs, tokens), *_pairs(in_order), *(f"number {number}" for number in numbers)
    return Mentions(players, tuple(numbers), tuple(dice), has_a_remark), tuple(dict.fromkeys(cues))


def _runs(tokens: Sequence[Token]) -> Iterator[list[int]]:
    joined = (token for token in tokens if token.plain not in load("cues")["between_dice"])
    for is_number, run in groupby(joined, lambda token: token.shape in (DIE, NUMBER)):
        if is_number and set(words := [token.plain for token in run]) <= set(UNITS[1:]):
            yield [*map(UNITS.index, words)]


def _ends_in_its_total(run: Sequence[int]) -> bool:
    """As in "six and three, nine"."""
    return len(run) == 3 and run[-1] == sum(run[:-1])


def _player_named(token: Token, context: Context) -> str | None:
    if token.shape in (PLAYER, PLAYERS_IS):
        said = {*token.spellings, token.plain.removesuffix("'s")}
        fitting = [player for player in context.players if said & set(words_of(" ".join(context.names_of(player))))]
    elif token.group in (OTHER, "-s") and (stem := _NICKNAME.fullmatch(token.plain)):
        fitting = [player for player in context.players if "".join(words_of(player)).startswith(stem[1])]
    else:
        return None
    return fitting[0] if len(fitting) == 1 else None


def _cues(signs: Sequence[str], tokens: Sequence[Token]) -> Iterator[str]:
    yield from (*signs, *_pairs(signs), f"words {min(len(signs), 8)}")
    groups = [f"/{token.group}" for token in tokens]
    yield from (*groups, *_pairs(groups))
    if len(signs) <= LONGEST_SET_PHRASE:
        yield f"is {' '.join(signs)}"
    # Dialects have words of their own for yes and no, but they start alike.
    yield from (f"starts {sign[:length]} {min(len(signs), 3)}" for sign in signs[:1] for length in (1, 2))


def _pairs(signs: Sequence[str]) -> Iterator[str]:
    return map(" ".join, pairwise(["|", *signs, "|"]))
