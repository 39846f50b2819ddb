"""The one question that the referee may have open. It never holds up the table."""

from dataclasses import dataclass

from diceref.following.accounts import Account
from engine.actions import Answer
from lexicon.meanings import Choose, Likely, Meaning, Move

YES, NO = Move((Answer(yes=True),)), Move((Answer(yes=False),))
# After this long, or this many other utterances, a "yes" is an answer to somebody else.
LAPSE_SECONDS, LAPSE_UTTERANCES = 10, 3
MOST_ASKINGS = 2

Outcome = Account | Meaning | None
"""What an answer has the referee announce or do. None leaves the game as it is."""


@dataclass(frozen=True)
class Option:
    label: str
    outcome: Outcome
    said_as: tuple[Meaning, ...] = ()

    @property
    def title(self) -> str:
        return self.label[:1].upper() + self.label[1:]


@dataclass(frozen=True)
class OpenQuestion:
    text: str
    options: tuple[Option, ...]

    @classmethod
    def yes_or_no(cls, text: str, on_yes: Outcome, move: Meaning, on_no: Outcome = None) -> "OpenQuestion":
        """The move said again is a yes, even if it is as doubtful as it was."""
        again = () if on_no else (move, Likely(move))
        return cls(text, (Option("yes", on_yes, (YES, *again)), Option("no", on_no, (NO,))))

    @property
    def is_yes_or_no(self) -> bool:
        return YES in self.options[0].said_as

    @property
    def accounts(self) -> list[Account]:
        return [option.outcome for option in self.options if isinstance(option.outcome, Account)]

    def chosen_by(self, meaning: Meaning) -> Option | None:
        if isinstance(meaning, Choose):
            return self.options[meaning.which] if meaning.which < len(self.options) else None
        return next((option for option in self.options if meaning in option.said_as), None)
