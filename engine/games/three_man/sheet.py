"""What each roll does in Three-Man. This one sheet drives the game, the odds, the spoken help and the screen.

A table writes its own as house rules, ROLL=EFFECT, where ROLL is a total ("9") or a pair ("4-1", high die first).
EFFECT is the name of one, or the table's own words in quotes.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import lru_cache

from engine.dice import Roll, ways
from engine.house_rules import quoted, switched, values_in, words_in
from engine.refusals import Refusal
from engine.stored import stored_as

DICE = 2
THREE = 3


class Seat(StrEnum):
    """Who takes one drink."""

    LEFT = auto()
    RIGHT = auto()
    ACROSS = auto()
    ROLLER = auto()
    THREE_MAN = "three-man"
    EVERYBODY = "social"


@stored_as("ask")
class Ask(StrEnum):
    """A question that the roller must answer before the next roll."""

    DOUBLES = auto()
    DICE = auto()
    """Doubles, under `give-dice`."""
    RULE = auto()
    MINORITY = auto()
    NOSE = auto()


class Honour(StrEnum):
    """A title that the roller takes."""

    THUMB = auto()


class Flaw(StrEnum):
    DICE_NEVER_PASS = auto()


@dataclass(frozen=True)
class Words:
    """The table's own, which are only said and shown."""

    text: str


Effect = Seat | Ask | Honour | Words

NOTHING, WORDS = "nothing", "words"
EFFECTS: dict[str, Seat | Ask | Honour] = {
    each.value: each for each in (*Seat, Ask.NOSE, Ask.MINORITY, Ask.RULE, *Honour)
}
"""Those that a table can give a roll, besides nothing."""

USUAL = {"7": "left", "11": "right", "2-1": "rule", "3-1": "minority", "4-1": "nose", "5-1": "social"}
TOTALS = {
    "7": "right", "11": "left", "9": "across", "10": "social",
    "4-1": "thumb", "2-1": "three-man", "3-1": NOTHING, "5-1": NOTHING,
}  # fmt: skip
SHORTHANDS = ("nose", "minority", "rule", "social", "thumb", "across")
"""The effects that can be switched off, whichever rolls have them."""
# Tables call these two by their total, whoever drinks for them.
NAMED_TOTALS = {"7": "seven", "11": "eleven"}

ALL_ROLLS = tuple(sorted(ways(DICE), key=lambda roll: roll[::-1]))


def pair_name(roll: Roll) -> str:
    return "-".join(map(str, roll))


ROLLS: dict[str, tuple[Roll, ...]] = {
    **{str(total): tuple(roll for roll in ALL_ROLLS if sum(roll) == total) for total in range(2, 13)},
    **{pair_name(roll): (roll,) for roll in ALL_ROLLS},
}
"""Each ROLL that a house rule can name, with the dice that it covers."""


@dataclass(frozen=True)
class Ruling:
    name: str
    effect: Effect


@dataclass(frozen=True)
class Sheet:
    own: Mapping[Roll, Ruling]
    """What a roll does apart from its threes and its being doubles."""
    doubles: Ask

    def rulings_for(self, roll: Roll) -> tuple[Ruling, ...]:
        """Effects add up. A roll that fires no ruling ends the turn."""
        doubles = [Ruling("doubles", self.doubles)] if len(set(roll)) == 1 else []
        own = [self.own[roll]] if roll in self.own else []
        threes = [Ruling(name, Seat.THREE_MAN) for name in ("three", "second three")[: roll.count(THREE)]]
        return *doubles, *own, *threes

    def effect_of(self, roll: Roll) -> str:
        """As a house rule would write it."""
        effect = self.own[roll].effect if roll in self.own else NOTHING
        return quoted(effect.text) if isinstance(effect, Words) else str(effect)

    def rolls_called(self, effect: str) -> tuple[Roll, ...]:
        """Those that a table may mean by "social", or by "nothing"."""
        if effect == NOTHING:
            return self.empty_rolls
        return tuple(roll for roll in ALL_ROLLS if self.effect_of(roll) == effect)

    @property
    def empty_rolls(self) -> tuple[Roll, ...]:
        return tuple(roll for roll in ALL_ROLLS if not self.rulings_for(roll))


@lru_cache(maxsize=64)
def sheet_under(house_rules: frozenset[str]) -> Sheet:
    """The table's own lines beat `totals`, which beats the usual sheet. Within each, a pair beats a total."""
    layers = values_in(house_rules), TOTALS if "totals" in house_rules else {}, USUAL
    own = {}
    for roll in ALL_ROLLS:
        lines = ((name, layer[name]) for layer in layers for name in (pair_name(roll), str(sum(roll))) if name in layer)
        name, written = next(lines, ("", NOTHING))
        if effect := EFFECTS.get(written):
            by_seat = isinstance(effect, Seat) and effect is not Seat.EVERYBODY
            own[roll] = Ruling(NAMED_TOTALS.get(name, written) if by_seat else written, effect)
        elif words := words_in(written):
            own[roll] = Ruling(WORDS, Words(words))
    return Sheet(own, Ask.DICE if "give-dice" in house_rules else Ask.DOUBLES)


def switch(rules: frozenset[str], name: str, value: str | None, on: bool) -> frozenset[str]:
    if name in SHORTHANDS:
        return _with_effect(rules, name) if on else _without_effect(rules, name)
    if name in ROLLS and not on:
        # "Nines are back to normal" is about every nine.
        rules = frozenset(rule for rule in rules if rule.partition("=")[0] not in map(pair_name, ROLLS[name]))
    return switched(rules, name, value, on)


def _without_effect(rules: frozenset[str], effect: str) -> frozenset[str]:
    """A roll that the table gave it goes back to what it did before. Any other does nothing."""
    rules = frozenset(rule for rule in rules if rule.partition("=")[2] != effect)
    for name, rolls in ROLLS.items():
        if (len(rolls) > 1 or "-" in name) and set(rolls) <= set(sheet_under(rules).rolls_called(effect)):
            rules = switched(rules, name, NOTHING, on=True)
    return rules


def _with_effect(rules: frozenset[str], effect: str) -> frozenset[str]:
    """On the roll that usually has it, unless another does."""
    sheets = (TOTALS, USUAL) if "totals" in rules else (USUAL, TOTALS)
    name = next(name for sheet in sheets for name in sheet if sheet[name] == effect)
    tried = rules, switch(rules, name, None, on=False)
    return next((each for each in tried if sheet_under(each).rolls_called(effect)), tried[1] | {f"{name}={effect}"})


def check(rules: frozenset[str]) -> None:
    if not sheet_under(rules).empty_rolls:
        raise Refusal(Flaw.DICE_NEVER_PASS)
