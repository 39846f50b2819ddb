"""What the referee adds to a reply unasked: a lesson, a warning about a name, a reminder of water."""

from collections.abc import Sequence

from diceref.evening.house import House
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

    def name_warning(self, player: str, others: Sequence[str], context: Context, narration: Narration) -> str:
        alike = self._house.confusions(player, [name for name in others if name != player], context)
        return narration.line("talk", "sounds_like", player=player, others=listed(alike[:2])) if alike else ""

    def restart_water(self) -> None:
        self._watered_at = self._house.clock()

    def water(self, table: Table, minutes: int | None, narration: Narration) -> str:
        between_turns = table.standing.awaiting in (Awaiting.CLAIM, Awaiting.ROLL)
        if not minutes or not between_turns or self._house.clock() - self._watered_at < minutes * 60:
            return ""
        self.restart_water()
        return narration.line("talk", "water")
