"""What the referee decides to do about an utterance, before it becomes a reply."""

from dataclasses import dataclass

from diceref.evening.history import Entry
from diceref.evening.questions import OpenQuestion
from diceref.evening.reply import Milestone, Voice


@dataclass(frozen=True)
class Response:
    said: str = ""
    change: Entry | Milestone | None = None
    asks: OpenQuestion | None = None
    voice: Voice | None = None
    redone: int = 0

    @classmethod
    def asking(cls, question: OpenQuestion) -> "Response":
        return cls(question.text, asks=question)


SILENCE = Response()
