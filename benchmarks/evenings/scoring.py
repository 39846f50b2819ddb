"""How well the referee kept the score of an evening."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from benchmarks.evenings import Transcript
from diceref.following.follower import MOST_ACCOUNTS
from engine.table import Table

# A penalty counts if it is announced from one utterance early to this many late.
LATE = 4


def tally(transcript: Transcript, most_accounts: int = MOST_ACCOUNTS) -> Counter[str]:
    referee, true = transcript.referee(most_accounts), [transcript.opening]
    for tables in transcript.truth():
        true.append(tables[-1] if tables else true[-1])
    count, kept = Counter(utterances=len(transcript.rows)), [transcript.opening]
    for row, due in zip(transcript.rows, true[1:], strict=True):
        reply = referee.read(row.line)
        kept.append(referee.table)
        count["idle"] += bool(reply.said and not reply.change)
        count["moves"] += bool(row.moves)
        count["in step"] += bool(row.moves) and referee.table.standing.turn == due.standing.turn
    given = _charges(kept)
    for (at, name), owed in _charges(true).items():
        for when in range(at - 1, at + LATE + 1):
            paid = min(owed, given[when, name])
            owed, given[when, name] = owed - paid, given[when, name] - paid
        count.update(["penalties", "missed" if owed else "right"])
    count["wrong"] = len(+given)
    return count


def _charges(tables: Sequence[Table]) -> Counter[tuple[int, str]]:
    steps = enumerate(pairwise(tables))
    return +Counter(
        {(at, name): new.drinks[name] - old.drinks[name] for at, (old, new) in steps for name in new.drinks}
    )


def shares(count: Counter[str]) -> list[str]:
    """Penalties right, wrong charges, moves after which the turn is right, and replies that change nothing."""
    parts = ("right", "penalties"), ("wrong", "penalties"), ("in step", "moves"), ("idle", "utterances")
    return [f"{count[part] / count[whole]:.1%}" for part, whole in parts]
