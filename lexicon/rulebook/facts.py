"""The games' figures in words, under a table's house rules and stakes. Any answer may quote them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from engine.dice import FACES, Roll, ways
from engine.games import GAMES
from engine.games.mexican import rules as mexican
from engine.games.mexican.ranking import MEXICAN, STRAIGHTS, Ranking
from engine.games.three_man.odds import mean_drinks, mean_streak
from engine.games.three_man.rulings import RULINGS, Ask, Seat, rulings_for
from engine.odds import chance
from engine.table import Stakes
from lexicon.narrator import Narrator, game_title
from lexicon.rulebook.figures import chance_in_words
from lexicon.slang import faces
from lexicon.wording import load
from lexicon.words import listed, number_words

Fact = str | int


@dataclass(frozen=True)
class Facts:
    game: str
    house_rules: frozenset[str]
    stakes: Stakes
    narrator: Narrator

    @property
    def ranking(self) -> Ranking:
        return Ranking.under(self.house_rules)

    @property
    def tiers(self) -> list[list[Roll]]:
        """Mexican's plain rolls, triples and Mexicans, each lowest first."""
        ranking = self.ranking
        return [list(rolls) for _, rolls in groupby(ranking.ladder(), key=lambda roll: ranking.rank(roll)[0])]

    def say(self, template: str, /, **more: Fact) -> str:
        return self.narrator.fill(template, **self._figures | more)

    def drinks(self, count: int) -> str:
        """One penalty."""
        return self.counted(min(count, self.stakes.cap or count), self.stakes.unit)

    def counted(self, count: int, unit: str) -> str:
        return f"{number_words(count)} {self.narrator.line('unit', unit) if count == 1 else unit}"

    def dice(self, roll: Roll) -> str:
        """Three-Man's rolls are traditionally said low die first."""
        if len(roll) == 2 and len(set(roll)) == 1 and not self.narrator.slang:
            return line("double", faces=faces()[roll[0]].plural)
        return self.narrator.dice(roll[::-1] if len(roll) == 2 else roll)

    def any_of(self, rolls: Iterable[Roll]) -> str:
        return listed([self.dice(roll) for roll in sorted(rolls, key=lambda roll: roll[::-1])], "or")

    def effect(self, *effects: Seat | Ask, face: int | None = None) -> str:
        """What the rulings of Three-Man do, added up. `face` is the number on doubles, if it is known."""
        given = self.drinks(face) if face else line("as_one_die_shows", unit=self.stakes.unit)
        wording = load("rulebook-three-man")["effect"]
        return ", and ".join(
            self.narrator.fill(wording[effect.name.lower()], drinks=self.drinks(count), given=given)
            for effect, count in Counter(effects).items()
        )

    @cached_property
    def _figures(self) -> dict[str, Fact]:
        game = GAMES[self.game]
        return {
            "game": game_title(game.name),
            "dice_count": game.dice,
            "fewest": game.fewest,
            "most": game.most,
            "unit": self.stakes.unit,
            "one_drink": self.drinks(1),
            **self._of_mexican(),
            **self._of_three_man(),
        }

    def _of_mexican(self) -> dict[str, Fact]:
        plain, triples, mexicans = self.tiers
        return {
            "call_penalty": self.drinks(mexican.CALL_PENALTY),
            "short_penalty": self.drinks(mexican.SHORT_PENALTY),
            "worst_flip": self.drinks(2 * 2 * max(FACES)),
            "mexicans": self.any_of(mexicans),
            "three_two_one": self.dice(MEXICAN),
            "straights": self.any_of(STRAIGHTS),
            "all_rolls": len(ways(3)),
            "plain_rolls": len(plain),
            "lowest": self.dice(plain[0]),
            "highest_plain": self.dice(plain[-1]),
            "triples": len(triples),
            "lowest_triple": self.dice(triples[0]),
            "highest_triple": self.dice(triples[-1]),
        }

    def _of_three_man(self) -> dict[str, Fact]:
        figures: dict[str, Fact] = {
            "pairs": len(ways(2)),
            "throws": ways(2).total(),
            "empty_rolls": self.any_of(roll for roll in ways(2) if not rulings_for(roll)),
            "mean_streak": f"{float(mean_streak()):g}",
            "mean_drinks": _ratio(mean_drinks(Seat.THREE_MAN)),
            "two_drinks": self.drinks(2),
            "chance_of_three": chance_in_words(chance(2, lambda roll: 3 in roll)),
        }
        for ruling in RULINGS:
            name = ruling.name.replace(" ", "_")
            figures |= {name: self.effect(ruling.effect), f"{name}_rolls": self.any_of(ruling.rolls)}
        return figures


def _ratio(mean: Fraction) -> str:
    return line("every", count=mean.numerator, rolls=mean.denominator)


def line(key: str, **facts: Fact) -> str:
    return Narrator().fill(load("rulebook")["line"][key], **facts)
