"""What Three-Man needs beyond its templates: the names of rolls, the title, streaks and the stage."""

from collections.abc import Iterator, Sequence

from engine.actions import Action, SwitchHouseRule
from engine.events import Event, Rolled
from engine.game import Awaiting
from engine.games.three_man.moves import Reason, StreakGrew, TitleLoosened
from engine.games.three_man.odds import chance_of_passing, chance_of_streak
from engine.games.three_man.phases import Turn
from engine.games.three_man.rules import GAME, TITLE
from engine.games.three_man.sheet import NOTHING, ROLLS, SHORTHANDS, TOTALS, WORDS, Sheet, sheet_under
from engine.house_rules import words_in
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences
from lexicon.slang import faces
from lexicon.wording import load
from lexicon.words import listed, number_words

# Every third good roll is worth a word, from a streak of about one turn in ten, for as long as the odds can be said.
STREAK_STEP, REMARKABLE_ODDS = 3, range(10, 10**8)
MOST_NAMES_ALOUD = 3
# Rolls in a turn, on average. The usual sheet has four and a half.
SELDOM_PASSES = 10


def roll_in_words(name: str) -> str:
    """The ROLL of a house rule."""
    return " ".join(number_words(int(number)) for number in name.split("-"))


def warning_for(sheet: Sheet) -> str:
    """Empty unless the dice hardly ever pass."""
    rolls = round(1 / chance_of_passing(sheet))
    return Narrator().fill(load("replies", GAME.name)["sheet"]["seldom"], rolls=rolls) if rolls >= SELDOM_PASSES else ""


class ThreeManNarration(Narration):
    def told(self, event: Event) -> Iterator[str]:
        match event:
            case Rolled(_, (), rulings):
                yield "" if rulings else self.line("talk", "nothing")
            case Rolled(_, roll, rulings) if Reason.DOUBLES in rulings and not self.narrator.slang:
                yield self.line("talk", "doubles", faces=faces()[roll[0]].plural)
            case _:
                yield from super().told(event)
        if isinstance(event, Rolled):
            yield from (load("replies", self.table.game)["ruling"].get(ruling, "") for ruling in event.rulings)

    def house_rule(self, switch: SwitchHouseRule) -> str:
        if switch.rule in ROLLS:
            said = [*self._line_of_sheet(switch.rule, switch.value if switch.on else None)]
        elif switch.rule in SHORTHANDS and switch.on:
            rolls = set(self._sheet.rolls_called(switch.rule))
            name = next(name for name, each in ROLLS.items() if rolls.issuperset(each))
            said = [self.line("sheet", switch.rule, name=roll_in_words(name))]
        elif switch.rule in (*SHORTHANDS, "totals"):
            said = [super().house_rule(switch), self._kept_from_totals() if switch.on else ""]
        else:
            return super().house_rule(switch)
        return sentences(*said, warning_for(self._sheet))

    def describe(self, section: str, value: Action | Event, **more: object) -> str:
        if section == "check" and isinstance(value, SwitchHouseRule) and (words := words_in(value.value)):
            return self.line("sheet", WORDS, name=roll_in_words(value.rule), words=words).removesuffix(".")
        # "Nine is" would be followed by an effect, if the table's own words were the name of one.
        if section == "script" and isinstance(value, SwitchHouseRule) and value.on and words_in(value.value):
            return self.line(
                "sheet", "script", name="a total of 3" if value.rule == "3" else value.rule, value=value.value
            )
        return super().describe(section, value, **more)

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
            case StreakGrew(_, length) if length % STREAK_STEP == 0:
                if (odds := round(1 / chance_of_streak(self._sheet, length))) in REMARKABLE_ODDS:
                    yield self.line("talk", "streak", length=length, odds=odds)

    def is_brief(self, happened: Sequence[Event]) -> bool:
        return bool(happened and self._streak)

    def _kept_from_totals(self) -> str:
        totals = sheet_under(frozenset({"totals"}))
        kept = [
            name for name in TOTALS if any(self._sheet.own.get(roll) != totals.own.get(roll) for roll in ROLLS[name])
        ]
        return self.line("sheet", "own_lines", rolls=listed([*map(roll_in_words, kept)])) if kept else ""

    def _line_of_sheet(self, name: str, written: str | None) -> Iterator[str]:
        """What a roll does now, which is not always what was asked for: a pair beats a total."""
        effects = {roll: self._sheet.effect_of(roll) for roll in ROLLS[name]}
        shared = set(effects.values())
        effect = written or (shared.pop() if len(shared) == 1 else "mixed")
        yield self.line(
            "sheet", WORDS if words_in(effect) else effect, name=roll_in_words(name), words=words_in(effect)
        )
        if written and (others := [self.narrator.dice(roll) for roll in effects if effects[roll] != written]):
            yield self.line("sheet", "except", rolls=listed(others))
        elif effect == NOTHING and any(map(self._sheet.rulings_for, effects)):
            yield self.line("sheet", "on_top")

    @property
    def _sheet(self) -> Sheet:
        return sheet_under(self.table.house_rules)

    @property
    def _streak(self) -> int:
        return self.table.play.streak if isinstance(self.table.play, Turn) else 0


NARRATION = ThreeManNarration
