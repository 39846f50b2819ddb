"""Why an action cannot be taken. A refusal changes nothing."""

from enum import StrEnum, auto
from typing import Any


class Why(StrEnum):
    """A game adds an enum of its own objections."""

    NOT_NOW = auto()
    ECHO = auto()
    WRONG_DICE = auto()
    NO_SUCH_PLAYER = auto()
    PLAYER_IS_AWAY = auto()
    ALREADY_HERE = auto()
    NAME_TAKEN = auto()
    BAD_NAME = auto()
    NOT_NEIGHBOURS = auto()
    LAST_PLAYER = auto()
    TOO_FEW_PLAYERS = auto()
    TOO_MANY_PLAYERS = auto()
    ALREADY_PLAYING = auto()
    NO_SUCH_HOUSE_RULE = auto()
    NO_SUCH_RULE = auto()
    RULE_TOO_LONG = auto()
    TOO_MANY_RULES = auto()
    BAD_COUNT = auto()
    NOTHING_TO_WAIVE = auto()
    NOTHING_TO_MOVE = auto()
    WHOSE_PENALTY = auto()
    BAD_TOTAL = auto()
    BAD_MINUTES = auto()
    WHO_PASSES = auto()
    NO_GAME_FOR_A_COMPUTER = auto()
    ONLY_COMPUTERS = auto()
    COMPUTERS_THROW_ONCE = auto()
    COMPUTERS_DO_NOT_DRINK = auto()
    COMPUTERS_NEED_THE_DICE = auto()


class Refusal(Exception):
    def __init__(self, why: StrEnum, **facts: Any) -> None:
        super().__init__(why, facts)
        self.why = why
        self.facts = facts
