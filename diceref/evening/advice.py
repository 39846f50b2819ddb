"""What the referee adds to a reply unasked: a lesson, a warning about a name, a reminder of water."""

from collections.abc import Callable, Sequence

from diceref.evening.history import Entry
from diceref.evening.house import House
from engine.actions import Join, Rename
from engine.game import Awaiting
from engine.table import Table
from lexicon.context import Context
from lexicon.narration import Narration
from lexicon.narrator import sentences
from lexicon.words import listed


class Adviser:
    def __init__(self, house: House) -> None:
        self._house = house
        self._taught: set[tuple[str, str]] = set()
        self._watered_at = house.clock()

    def restart_lessons(self) -> None:
        self._taught.clear()

    def with_lessons(self, said: str, game: str, narration: Narration) -> str:
        """How the game goes, and the wait in hand, each the first time."""
        key, lesson = narration.lesson()
        intro = "" if (game, "intro") in self._taught else narration.line("lesson", "intro")
        lesson = "" if (game, key) in self._taught else lesson
        self._taught |= {(game, "intro"), (game, key)}
        if not intro:
            return sentences(said, lesson)
        prompt = narration.prompt()
        return sentences(said.removesuffix(prompt).rstrip(), intro, prompt, lesson)

    def welcome(self, narration: Narration, context: Context, names_checked: bool, teaching: bool) -> str:
        """For those who have not played here before."""
        table, names = narration.table, narration.table.seats.names
        people = [table.seats.name(each) for each in table.seats.order if each not in table.computers]
        strangers = [name for name in people if name not in self._house.acquaintances]
        unchecked = [] if names_checked else strangers
        advises = self._house.advises and bool(strangers) and not teaching
        return sentences(
            *(self._name_warning(name, names[: names.index(name)], context, narration) for name in unchecked),
            narration.line("opening", "advice") if advises else "",
            narration.line("opening", "first_time") if advises and strangers == people else "",
        )

    def after(self, entry: Entry, narration: Narration, context: Callable[[], Context], water: int | None) -> str:
        """A warning about a new name, and a reminder of water every so many minutes."""
        if entry.corrects or entry.inserted:
            return ""
        joined = [each.player for each in entry.actions if isinstance(each, Join)]
        new_names = [*joined, *(each.name for each in entry.actions if isinstance(each, Rename))]
        warnings = (self._name_warning(name, entry.table.seats.names, context(), narration) for name in new_names)
        return sentences(*warnings, self._water(entry.table, water, narration))

    def _name_warning(self, player: str, others: Sequence[str], context: Context, narration: Narration) -> str:
        alike = self._house.confusions(player, [name for name in others if name != player], context)
        return narration.line("talk", "sounds_like", player=player, others=listed(alike[:2])) if alike else ""

    def restart_water(self) -> None:
        self._watered_at = self._house.clock()

    def _water(self, table: Table, minutes: int | None, narration: Narration) -> str:
        between_turns = table.standing.awaiting in (Awaiting.CLAIM, Awaiting.ROLL)
        if not minutes or not between_turns or self._house.clock() - self._watered_at < minutes * 60:
            return ""
        self.restart_water()
        return narration.line("talk", "water")
