"""What lies on the table in Three-Man: the last roll, or the hat."""

from engine.events import Counted, Rolled
from engine.games.three_man.moves import Crowned, DiceSpilled, Reason, WordsCalled
from engine.games.three_man.phases import FirstThree, RollOff, Turn
from engine.games.three_man.rules import GAME
from engine.games.three_man.sheet import ALL_ROLLS, NOTHING, WORDS, Ruling, Words, pair_name, sheet_under
from lexicon.stage import SheetRow, Stage, Staging, reasons_in_words
from lexicon.words import capitalised, listed


class ThreeManStaging(Staging):
    def stage(self) -> Stage:
        play, game = self.table.play, self.table.game
        if isinstance(play, FirstThree):
            return Stage(self.shown("first_three"), emblem="hat")
        if isinstance(play, RollOff):
            return Stage(self.shown("roll_off"), emblem="hat", title=self._lead(play))
        streak = play.streak if isinstance(play, Turn) else 0
        words = ""
        for event in self.backwards:
            match event:
                case WordsCalled(text):
                    words = capitalised(text)
                case Crowned(player):
                    return Stage(emblem="hat", title=self.shown("crowned", player=player))
                case DiceSpilled():
                    return Stage(emblem="missed", title=reasons_in_words([Reason.SLOPPY_DICE], game))
                case Counted():
                    return self.penalty_roll(event)
                case Rolled(player, roll, rulings):
                    caption = self.shown("streak" if streak > 2 else "rolled", player=player, length=streak)
                    title = reasons_in_words([each for each in rulings if each != WORDS], game)
                    return Stage(caption, roll, "" if roll else "cup", title if rulings else self.shown(NOTHING), words)
        return Stage(emblem="hat")

    def _lead(self, roll_off: RollOff) -> str:
        best = max((total for _, total in roll_off.totals), default=0)
        leaders = [self.table.seats.name(player) for player, total in roll_off.totals if total == best]
        return self.shown("leads" if len(leaders) == 1 else "tied", players=listed(leaders), total=best) if best else ""


def every_roll(house_rules: frozenset[str]) -> list[SheetRow]:
    sheet, rows = sheet_under(house_rules), []
    for roll in sorted(ALL_ROLLS, key=sum):
        does = " + ".join(dict.fromkeys(map(_in_words, sheet.rulings_for(roll)))) or capitalised(NOTHING)
        rows.append(SheetRow((pair_name(roll), str(sum(roll))), roll, does))
    return rows


def _in_words(ruling: Ruling) -> str:
    if isinstance(ruling.effect, Words):
        return capitalised(ruling.effect.text)
    return reasons_in_words([ruling.name if ruling.name == Reason.DOUBLES else ruling.effect], GAME.name)


STAGING = ThreeManStaging
