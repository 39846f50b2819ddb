"""How well the referee kept the score of an evening."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from benchmarks.evenings import Transcript
from diceref.evening.reply import Reply
from diceref.following.follower import MOST_ACCOUNTS
from engine.table import Table

# A penalty counts if it is announced from one utterance early to this many late.
LATE = 4


def tally(transcript: Transcript, most_accounts: int = MOST_ACCOUNTS) -> Counter[str]:
    """Typed."""
    referee = transcript.referee(most_accounts)
    return tally_of(transcript, ([referee.read(row.line)] for row in transcript.rows))


def tally_of(transcript: Transcript, replies: Iterable[Sequence[Reply]]) -> Counter[str]:
    """Given the replies to each row."""
    true, kept, count = [transcript.opening], [transcript.opening], Counter(utterances=len(transcript.rows))
    for row, tables, own in zip(transcript.rows, transcript.truth(), replies, strict=True):
        true.append(tables[-1] if tables else true[-1])
        kept.append(next((reply.table for reply in own[::-1] if isinstance(reply.table, Table)), kept[-1]))
        count["idle"] += sum(bool(reply.said and not reply.change) for reply in own)
        count["moves"] += bool(row.moves)
        count["in step"] += bool(row.moves) and kept[-1].standing.turn == true[-1].standing.turn
        named = {reply.speaker for reply in own} - {None}
        count["named right" if named == {row.speaker} else "named wrong"] += bool(named)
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
