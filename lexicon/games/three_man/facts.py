"""Three-Man's figures in words, all read from the roll sheet in force."""

from collections import Counter
from collections.abc import Collection

from engine.dice import Roll, ways
from engine.games.three_man import odds
from engine.games.three_man.sheet import (
    ALL_ROLLS,
    DICE,
    EFFECTS,
    NAMED_TOTALS,
    ROLLS,
    THREE,
    WORDS,
    Effect,
    Ruling,
    Seat,
    Sheet,
    Words,
    sheet_under,
)
from engine.house_rules import words_in
from engine.odds import chance, chance_of_roll
from lexicon.games.three_man.narration import roll_in_words, warning_for
from lexicon.rulebook.facts import Fact, Facts
from lexicon.rulebook.figures import Chart, Line, chance_in_words
from lexicon.wording import load
from lexicon.words import listed

# The streaks that players liken to being struck by lightning and to winning a lottery.
LIGHTNING, LOTTERY = 59, 72
CHARTED_STREAKS = (*range(1, 13), 15, 18, 24, 30, LIGHTNING, LOTTERY)


def _note(ruling: Ruling) -> str:
    return ruling.effect.text if isinstance(ruling.effect, Words) else ruling.name


class ThreeManFacts(Facts):
    @property
    def sheet(self) -> Sheet:
        return sheet_under(self.house_rules)

    def example_turn(self) -> dict[str, Roll]:
        """A three, another roll that only costs somebody a drink, and one that ends the turn."""
        rulings_for = self.sheet.rulings_for
        good = sorted(filter(rulings_for, ALL_ROLLS), reverse=True)
        good.sort(key=lambda roll: sum(1 if isinstance(each.effect, Seat) else 2 for each in rulings_for(roll)))
        first, second = (next(roll for roll in good if (THREE in roll) is three) for three in (True, False))
        return {"first": first, "second": second, "last": max(self.sheet.empty_rolls)}

    def dice(self, roll: Roll) -> str:
        """Rolls are traditionally said low die first."""
        return super().dice(roll[::-1] if len(roll) == DICE else roll)

    def in_short(self, rolls: Collection[Roll]) -> str:
        """By their total, where they are all that make it."""
        whole = {name: each for name, each in ROLLS.items() if len(each) > 1 or name in NAMED_TOTALS}
        totals = [name for name, each in whole.items() if all(roll in rolls for roll in each)]
        pairs = [self.dice(roll) for roll in rolls if str(sum(roll)) not in totals]
        return listed([*map(roll_in_words, totals), *pairs], "or") if rolls else ""

    def effect(self, *effects: Effect, face: int | None = None) -> str:
        """What the rulings do, added up. `face` is the number on doubles, if it is known."""
        given = self.drinks(face) if face else self.line("as_one_die_shows", unit=self.stakes.unit)
        return ", and ".join(
            self.line("own_words", words=effect.text)
            if isinstance(effect, Words)
            else self.narrator.fill(self._words("effect")[effect], drinks=self.drinks(count), given=given)
            for effect, count in Counter(effects).items()
        )

    def setting(self, rule: str, value: str) -> str:
        return self._in_brief(value, roll_in_words(rule))

    def values_now(self) -> dict[str, str]:
        """A total is left out if its rolls differ."""
        effects = {name: set(map(self.sheet.effect_of, rolls)) for name, rolls in ROLLS.items()}
        return {name: each.pop() for name, each in effects.items() if len(each) == 1}

    def warning(self) -> str:
        return warning_for(self.sheet)

    def own_rows(self) -> list[tuple[tuple[Roll, ...], str]]:
        return [(self.sheet.rolls_called(written), words_in(written)) for written in self._in_use if words_in(written)]

    def figures(self) -> dict[str, Fact]:
        sheet = self.sheet
        mean = odds.mean_drinks(sheet, Seat.THREE_MAN)
        figures = super().figures() | {
            "empty_rolls": self.any_of(sheet.empty_rolls),
            "mean_streak": f"{round(float(odds.mean_streak(sheet)), 1):g}",
            "mean_drinks": self.line("every", count=mean.numerator, rolls=mean.denominator),
            "chance_of_three": chance_in_words(chance(DICE, lambda roll: THREE in roll)),
            "doubles": self.effect(sheet.doubles),
            "neighbours": self._neighbours(),
            "all_rulings": self._all_rulings(),
        }
        for written, effect in EFFECTS.items():
            key, rolls = written.replace("-", "_"), sheet.rolls_called(written)
            figures |= {key: self.effect(effect), f"{key}_rolls": self.in_short(rolls)}
            figures[f"{key}_name"] = self._by_total(rolls) or written
        for name, roll in self.example_turn().items():
            does = self.effect(*(ruling.effect for ruling in sheet.rulings_for(roll)), face=roll[0])
            figures |= {f"{name}_roll": self.dice(roll), f"{name}_effect": does}
        return figures

    def pictures(self) -> dict[str, list[Roll]]:
        return {
            **{name: [roll] for name, roll in self.example_turn().items()},
            **{written: sorted(self.sheet.rolls_called(written)) for written in EFFECTS},
            "empty": sorted(self.sheet.empty_rolls),
            "doubles": [roll for roll in ALL_ROLLS if len(set(roll)) == 1],
            "three": sorted(roll for roll in ALL_ROLLS if THREE in roll),
        }

    def charts(self) -> list[Chart]:
        sheet = self.sheet
        notes = {roll: ", ".join(map(_note, sheet.rulings_for(roll))) for roll in ways(DICE)}
        rolls = [Line(roll, {"rolled": chance_of_roll(roll)}, notes[roll] or self.line("pass")) for roll in notes]
        chances = {"exactly": odds.chance_of_exact_streak, "at_least": odds.chance_of_streak}
        streaks = [Line(n, {name: of(sheet, n) for name, of in chances.items()}) for n in CHARTED_STREAKS]
        return [Chart(self.line("rolls"), "dice", rolls), Chart(self.line("streaks"), "streak", streaks)]

    def _words(self, section: str) -> dict[str, str]:
        return dict(load("rulebook", self.game)[section])

    @property
    def _in_use(self) -> list[str]:
        """The effects that some roll has, as a house rule would write them."""
        return sorted(set(map(self.sheet.effect_of, self.sheet.own)), key=self.sheet.rolls_called)

    def _in_brief(self, written: str, rolls: str) -> str:
        return self._words("in_brief")[WORDS if words_in(written) else written].format(
            rolls=rolls, words=words_in(written)
        )

    def _by_total(self, rolls: tuple[Roll, ...]) -> str:
        """Empty unless they are just the rolls of one total."""
        return next((roll_in_words(name) for name in ROLLS if name.isdecimal() and ROLLS[name] == rolls), "")

    def _neighbours(self) -> str:
        left, right = (self._by_total(self.sheet.rolls_called(side)) for side in (Seat.LEFT, Seat.RIGHT))
        return self.line("neighbours", left=left, right=right) if left and right else ""

    def _all_rulings(self) -> str:
        brief = self._words("in_brief")
        lines = [self._in_brief(written, self.in_short(self.sheet.rolls_called(written))) for written in self._in_use]
        return listed([brief["doubles"], *lines, brief["three"]])
