"""An evening as a script for `replay`. Lines are made from the actions, since a tap or a "yes" reads as nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, state_of
from diceref.replay import exact_lines
from diceref.replay.script import NOT_SAID, header_of, read_line, write_names
from diceref.replay.straight_play import straight_play
from engine import actions as do
from engine.events import TableChanged
from engine.games import GAMES
from engine.referee import apply_all, legal
from engine.refusals import Refusal
from engine.table import Table, as_spoken
from lexicon.context import Dialect
from lexicon.narration import Narration
from lexicon.narrator import Narrator
from lexicon.words import tidy


@dataclass(frozen=True)
class ExportedScript:
    text: str
    strays_at: int | None
    """The move, counting from 1, from which today's words and rules never get back to the saved state."""


def export_script(history: History, dialect: Dialect) -> ExportedScript:
    opening, evening = straight_play(history)
    opening = _without_absent_points(opening)
    known = tuple(dict.fromkeys(name for played in evening for name in _new_names(played.action)))
    writer, strays_at = _Writer(opening, House(dialect, known, clock=lambda: 0)), None
    for played in evening:
        if played.action:
            writer.write(played.action)
        if played.table:
            for action in _mending(writer.table, played.table):
                writer.write(action)
            strays_at = (strays_at or played.move) if _differences(writer.table, played.table) else None
    return ExportedScript("".join(f"{line}\n" for line in (*_headers(opening, known), *writer.lines)), strays_at)


class _Writer:
    """Each line is tried on a referee who has heard the earlier ones, as `replay` will try it."""

    def __init__(self, opening: Table, house: House) -> None:
        self.lines: list[str] = []
        self._house = house
        self._referee = Conversation(History(opening), house, Manners())

    @property
    def table(self) -> Table:
        return self._referee.table

    def write(self, action: do.Action) -> None:
        """One that today's rules refuse is left out."""
        if self.table.ending and not isinstance(action, do.Answer | do.End):
            self.write(do.Answer(yes=False))  # A tap can play on while "End the game?" waits for an answer.
        try:
            wanted, events = apply_all(self.table, (action,))
        except Refusal:
            return
        match action, events:
            case do.ComeBack(), (TableChanged(do.Join() as join), *_):
                action = join  # Said of somebody who has left, "is back" would seat them last.
        history, made = self._referee.history, len(self._referee.history.entries)
        wordings = _wordings(action, self.table, self._house.dialect.wake_word)
        for line in wordings:
            if self._say(line) and self.table == wanted:
                break
            # Only exact lines are left to try, and what they do depends on nothing but the table.
            del history.entries[made:]
            self._referee = Conversation(history, self._house, Manners())
        else:
            self._say(line := wordings[0])
        self.lines.append(line)

    def _say(self, text: str) -> bool:
        """False if a script would not take the text for an utterance and nothing more."""
        try:
            line = read_line(0, text)
            words, meaning = line.as_said_in(self._referee)
        except ValueError:
            return False
        if meaning:
            self._referee.understand(words, meaning)
        else:
            self._referee.read(words)
        return not (line.expectations or header_of(text) or text.startswith(NOT_SAID))


def _wordings(action: do.Action, table: Table, wake_word: str) -> list[str]:
    """The plainest first."""
    if isinstance(action, do.SwitchHouseRule):
        # Each game words its own house rules, whichever is being played.
        owners = (name for name, game in GAMES.items() if action.rule in game.switches)
        narration = Narration.of(replace(table, game=next(owners, table.game)), Narrator())
    else:
        narration = Narration.of(table, Narrator())
    plain, quoted = (narration.describe("script", each) for each in (action, exact_lines.with_quotes(action)))
    # While a rule is due, a line without the wake word would become law.
    is_a_move = isinstance(action, do.GameAction) and (not legal(table).rule or isinstance(action, do.MakeRule))
    called, exactly = f"{wake_word}, ", f"{exact_lines.PREFIX} "
    lines = [plain if is_a_move else called + plain, *[exactly + quoted] * is_a_move, exactly + called + quoted]
    return list(map(tidy, lines))


def _new_names(action: do.Action | None) -> list[str]:
    match action:
        case do.Join(name) | do.ComeBack(name) | do.Rename(name=name) | do.Nickname(name=name):
            return [name]
    return []


def _mending(table: Table, saved: Table) -> Iterator[do.Action]:
    """What brings the table to the saved one, which an earlier release may have refereed differently."""
    if not _differences(table, saved):
        return
    turn, claim, name = saved.standing.turn, saved.standing.claim, saved.seats.name
    give_turn = do.GiveTurn(name(turn))
    tries: list[Sequence[do.Action]] = [legal(table).answers[:1] if table.standing.winner else ()]
    tries += [(do.Skip(),), (do.GiveTurn(name(turn), takes_over=True),), (give_turn,), (do.NewRound(), give_turn)]
    if claim:
        tries += [(do.GiveTurn(name(claimant)), do.Dice(claim)) for claimant in saved.seats.present]
    for player, total in saved.drinks.items():
        tries += [(do.SetTotal(player, total),), (do.PlayForPoints(player, saved.stakes.on_points(player)),)]
    for actions in tries:
        with suppress(Refusal):
            after = apply_all(table, actions)[0]
            if _differences(after, saved) < _differences(table, saved):
                table = after
                yield from actions


def _differences(table: Table, saved: Table) -> set[object]:
    """In what can be seen at the table. Earlier releases kept less of the rest, and counted no wins."""
    one, other, on_points = _seen(table), _seen(saved), saved.stakes.on_points
    fields = {key for key in one.keys() - {"drinks", "wins"} if one[key] != other.get(key)}
    totals = {("total", name) for name, total in saved.drinks.items() if table.drinks.get(name) != total}
    points = {("points", name) for name in saved.drinks if table.stakes.on_points(name) != on_points(name)}
    return {*fields, *totals, *points}


def _seen(table: Table) -> dict[str, object]:
    counts = {what: [*map(held.get, table.seats.order)] for what, held in table.standing.counts.items()}
    stakes = table.stakes.unit, table.stakes.cap
    return state_of(table) | counts | {"house_rules": table.house_rules, "stakes": stakes, "away": table.seats.away}


def _headers(table: Table, known: tuple[str, ...]) -> Iterator[str]:
    headers = {
        "game": table.game,
        "players": write_names(table.seats.names),
        "rules": ", ".join(sorted(table.house_rules, key=lambda rule: ("=" in rule, rule))),
        "count": table.stakes.unit,
        "cap": table.stakes.cap,
        "points": write_names(tuple(sorted(table.stakes.for_points))),
        "known": write_names(known),
    }
    return (tidy(f"{key}: {value}") for key, value in headers.items() if value)


def _without_absent_points(table: Table) -> Table:
    """The settings may put somebody on points who has not come yet, but a script may not."""
    here = set(map(as_spoken, table.drinks))
    for_points = frozenset(name for name in table.stakes.for_points if as_spoken(name) in here)
    return replace(table, stakes=replace(table.stakes, for_points=for_points))
