"""An evening as a script for `replay`. Lines are made from the actions, since a tap or a "yes" reads as nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from diceref.evening.conversation import Conversation
from diceref.evening.history import REPAIR_REACH, Entry, History
from diceref.evening.house import House
from diceref.evening.reply import Manners
from diceref.replay import exact_lines
from diceref.replay.script import NOT_SAID, header_of, read_line, write_names
from engine import actions as do
from engine.events import TableChanged
from engine.table import Table, as_spoken
from lexicon.context import Dialect
from lexicon.narration import Narration
from lexicon.narrator import Narrator
from lexicon.words import tidy


@dataclass(frozen=True)
class ExportedScript:
    text: str
    strays_at: int | None
    """The first move, counting from 1, that today's words and rules cannot repeat."""


def export_script(history: History, dialect: Dialect) -> ExportedScript:
    """Each line is tried on the referee, as `replay` will try it."""
    known = tuple(dict.fromkeys(_newcomers(history)))
    house, opening = House(dialect, known), _without_absent_points(history.opening)
    lines = list(_headers(opening, known, seeded=bool(history.table.computers)))
    replayed, strays_at = History(opening), None
    for move, entry in _standing(history.entries):
        wordings = [list(map(tidy, each)) for each in _wordings(entry, dialect.wake_word)]
        for wording in wordings if strays_at is None else ():
            trial = History(opening, replayed.entries[-REPAIR_REACH - 1 :])
            if all(_play(line, trial, house) for line in wording) and _outcome(trial.table) == _outcome(entry.table):
                replayed = trial
                break
        else:
            wording, strays_at = wordings[0], strays_at or move
        lines += wording
    return ExportedScript("".join(f"{line}\n" for line in lines), strays_at)


def _standing(entries: Sequence[Entry]) -> list[tuple[int, Entry]]:
    """With their numbers. No words take a ruling back as the referee does, so the script tells it right at once."""
    kept: list[tuple[int, Entry]] = []
    for move, entry in enumerate(entries, 1):
        if entry.late and entry.inserted:
            kept[-entry.inserted.entries :] = [(move, replace(entry, inserted=None))]
        else:
            kept.append((move, entry))
    return kept


def _play(text: str, history: History, house: House) -> bool:
    """False if a script would not take the text for an utterance and nothing more."""
    conversation = Conversation(history, house, Manners())
    try:
        line = read_line(0, text)
        words, meaning = line.as_said_in(conversation)
    except ValueError:
        return False
    if meaning:
        conversation.understand(words, meaning)
    else:
        conversation.read(words)
    return not (line.expectations or header_of(text) or text.startswith(NOT_SAID))


def _newcomers(history: History) -> Iterator[str]:
    for entry in history.entries:
        for event in entry.events:
            match event:
                case TableChanged(do.Join(name) | do.Rename(name=name)):
                    yield name


def _headers(table: Table, known: tuple[str, ...], seeded: bool) -> Iterator[str]:
    headers = {
        "game": table.game,
        "players": write_names(table.seats.names),
        "rules": ", ".join(sorted(table.house_rules, key=lambda rule: ("=" in rule, rule))),
        "count": table.stakes.unit,
        "cap": table.stakes.cap,
        "points": write_names(tuple(sorted(table.stakes.for_points))),
        "known": write_names(known),
        "computer": write_names(tuple(map(table.seats.name, sorted(table.computers)))),
        "seed": str(table.cup.seed) if seeded else None,
    }
    return (tidy(f"{key}: {value}") for key, value in headers.items() if value)


def _without_absent_points(table: Table) -> Table:
    """The settings may put somebody on points who has not come yet, but a script may not."""
    here = set(map(as_spoken, table.drinks))
    for_points = frozenset(name for name in table.stakes.for_points if as_spoken(name) in here)
    return replace(table, stakes=replace(table.stakes, for_points=for_points))


def _outcome(table: Table) -> Table:
    for_points = frozenset(filter(table.stakes.on_points, table.drinks))
    return replace(table, stakes=replace(table.stakes, for_points=for_points))


def _wordings(entry: Entry, wake_word: str) -> Iterator[list[str]]:
    """Ways to say the entry, the plainest first."""
    yield from _phrased(entry, entry.actions, wake_word)
    for lines in _phrased(entry, tuple(map(exact_lines.with_quotes, entry.actions)), wake_word):
        yield [f"{exact_lines.PREFIX} {line}" for line in lines]
    yield [entry.heard]


def _phrased(entry: Entry, actions: Sequence[do.Action], wake_word: str) -> Iterator[list[str]]:
    narration = Narration.of(entry.table, Narrator())

    def line(action: do.Action) -> str:
        words = narration.describe("script", action)
        return words if isinstance(action, do.GameAction) else f"{wake_word}, {words}"

    lines = [
        narration.line("talk", "correction", move=line(each)) if entry.corrects else line(each) for each in actions
    ]
    if entry.inserted:
        lines = [narration.line("talk", "missed", move=", ".join(lines))]
    yield lines
    # While a rule is due, a line without the wake word would become law.
    yield [f"{wake_word}, {each}" for each in lines]
    match actions[0]:
        case do.Join(name) | do.Rename(name=name):
            # The settings had them on points before they came.
            yield [*lines, line(do.PlayForPoints(name, on=True))]
    # A tap can play on while "End the game?" waits for an answer.
    yield [line(do.Answer(yes=False)), *lines]
