"""What Three-Man needs beyond its templates: the names of rolls, the title, streaks and the stage."""

from collections.abc import Iterator, Sequence

from engine.events import Event, Rolled
from engine.game import Awaiting
from engine.games.three_man.moves import Crowned, DiceSpilled, Reason, StreakGrew, TitleLoosened
from engine.games.three_man.odds import chance_of_streak
from engine.games.three_man.rules import TITLE, RollOff, Turn
from lexicon.narration import Narration, Stage
from lexicon.slang import faces
from lexicon.wording import load
from lexicon.words import listed

# Nine good rolls come about once in ten turns. From there, every third is worth a word, while the odds can be said.
REMARKABLE_STREAKS = range(9, 73, 3)
MOST_NAMES_ALOUD = 3


class ThreeManNarration(Narration):
    def told(self, event: Event) -> Iterator[str]:
        if isinstance(event, Rolled) and Reason.DOUBLES in event.rulings and not self.narrator.slang:
            yield self.line("talk", "doubles", faces=faces()[event.roll[0]].plural)
        else:
            yield from super().told(event)
        if isinstance(event, Rolled):
            yield from (load("replies", self.table.game)["ruling"].get(ruling, "") for ruling in event.rulings)

    def asides(self, event: Event) -> Iterator[str]:
        now = self.table.standing
        match event:
            case TitleLoosened(holder, uncrowned) if holder == now.titles.get(TITLE):
                if now.awaiting is not Awaiting.RULE:
                    yield self.line("talk", "may_hand_on", player=holder)
                if (more := len(uncrowned) - MOST_NAMES_ALOUD) > 0:
                    names = ", ".join(map(self.table.seats.name, uncrowned[:-more]))
                    yield self.line("talk", "uncrowned_many", players=names, more=more)
                elif uncrowned:
                    key = "uncrowned_several" if len(uncrowned) > 1 else "uncrowned"
                    yield self.line("talk", key, players=uncrowned)
            case StreakGrew(_, length) if length in REMARKABLE_STREAKS:
                yield self.line("talk", "streak", length=length, odds=round(1 / chance_of_streak(length)))

    def is_brief(self, happened: Sequence[Event]) -> bool:
        return bool(happened and self._streak)

    def stage(self, lately: Sequence[Sequence[Event]]) -> Stage:
        if isinstance(self.table.play, RollOff):
            best = max((total for _, total in self.table.play.totals), default=0)
            leaders = [self.table.seats.name(player) for player, total in self.table.play.totals if total == best]
            key = "leads" if len(leaders) == 1 else "tied"
            title = self.shown("stage", key, players=listed(leaders), total=best) if leaders else ""
            return Stage(self.shown("stage", "roll_off"), emblem="hat", title=title)
        for event in reversed([event for events in lately for event in events]):
            match event:
                case Crowned(player):
                    return Stage(emblem="hat", title=self.shown("stage", "crowned", player=player))
                case DiceSpilled():
                    return Stage(title=self.shown("why", Reason.SLOPPY_DICE))
                case Rolled(player, roll, rulings):
                    key = "streak" if self._streak > 2 else "rolled"
                    title = self.shown("why", rulings[0]) if rulings else self.shown("stage", "nothing")
                    return Stage(self.shown("stage", key, player=player, length=self._streak), roll, title=title)
        return Stage(emblem="hat")

    @property
    def _streak(self) -> int:
        return self.table.play.streak if isinstance(self.table.play, Turn) else 0


NARRATION = ThreeManNarration
