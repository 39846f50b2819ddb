"""A reply that holds computer players' moves, cut into steps that are shown and said at a person's pace."""

from dataclasses import dataclass
from itertools import pairwise

from diceref.computer.player import moves
from diceref.evening.history import Entry
from diceref.evening.reply import Gathering, Reply
from engine.events import ComputerMoved, Event
from engine.table import Table
from lexicon.narration import Narration
from lexicon.narrator import Narrator

PAUSE_SECONDS = 0.7
SECONDS_A_WORD = 0.35


@dataclass(frozen=True)
class Step:
    table: Table | Gathering
    events: tuple[Event, ...]
    said: str

    @property
    def seconds(self) -> float:
        """Until the next one. The voice and the screens all wait this long, and so keep together."""
        return PAUSE_SECONDS + SECONDS_A_WORD * len(self.said.split())


def steps_of(reply: Reply) -> tuple[Step, ...]:
    """What the person did, and then each computer move. Call it before the history changes again."""
    entry = reply.change if isinstance(reply.change, Entry) else None
    whole = (Step(reply.table, entry.events if entry else (), reply.said),)
    if not (entry and reply.history) or entry.corrects or entry.inserted or not entry.table.computers:
        return whole
    steps: list[tuple[Table, tuple[Event, ...]]] = []
    for table, events in moves(reply.history.table_before(1), entry.actions):
        is_new = not steps or (events and isinstance(events[0], ComputerMoved))
        steps.append((table, events if is_new else steps.pop()[1] + events))
    # The reply may have words round the moves, such as a lesson, so it is cut where each move's words begin.
    _, *told = Narration.of(entry.table, Narrator(reply.manners.slang)).tell_by_move(entry.events)
    cuts = [len(reply.said)]
    for words in reversed(told):
        cuts.insert(0, reply.said.rfind(words, 0, cuts[0]))
        if cuts[0] < 0:
            return whole
    pieces = (reply.said[start:end].strip() for start, end in pairwise([0, *cuts]))
    return tuple(Step(*step, said) for step, said in zip(steps, pieces, strict=True))
