"""A game's figures in words, under a table's house rules and stakes. Any answer may quote them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.dice import Roll, ways
from engine.games import GAMES
from engine.odds import chance_of_roll
from engine.table import Stakes
from lexicon.narrator import Narrator, game_title
from lexicon.rulebook.figures import Chart, chance_in_words
from lexicon.rulebook.pages import pages
from lexicon.slang import faces
from lexicon.wording import game_module, load
from lexicon.words import listed, number_words

Fact = str | int


@dataclass(frozen=True)
class Facts:
    """Each game extends this in its rulebook.py, and names its class there as FACTS."""

    game: str
    house_rules: frozenset[str]
    stakes: Stakes
    narrator: Narrator

    def figures(self) -> dict[str, Fact]:
        """What the game's wording may quote, by name."""
        game = GAMES[self.game]
        players: dict[str, Fact] = {"game": game_title(game.name), "fewest": game.fewest, "most": game.most}
        dice = {"dice_count": game.dice, "all_rolls": len(ways(game.dice)), "throws": ways(game.dice).total()}
        odds = {"chance_of_face": chance_in_words(chance_of_roll((1,)))}
        return (
            players
            | dice
            | odds
            | {"unit": self.stakes.unit, "one_drink": self.drinks(1), "two_drinks": self.drinks(2)}
        )

    def pictures(self) -> dict[str, list[Roll]]:
        """The rolls that the game's sheet may draw, by name."""
        raise NotImplementedError

    def charts(self) -> list[Chart]:
        """The game's tables of odds."""
        raise NotImplementedError

    def setting(self, rule: str, value: str) -> str:
        """A house rule that has a value, in a list of those in force."""
        return line("valued", rule=rule, value=value)

    def values_now(self) -> dict[str, str]:
        """What each house rule that takes a value comes to, whether or not the table has set it."""
        return {}

    def own_rows(self) -> list[tuple[tuple[Roll, ...], str]]:
        """The rolls that have the table's own words, with those words."""
        return []

    def warning(self) -> str:
        """Empty unless the house rules make a poor game."""
        return ""

    def say(self, template: str, /, **more: Fact) -> str:
        return self.narrator.fill(template, **_figures(self) | more)

    def line(self, key: str, /, **facts: Fact) -> str:
        return self.narrator.fill(pages("rulebook", self.game)["line"][key], **facts)

    def drinks(self, count: int) -> str:
        """One penalty."""
        return self.counted(min(count, self.stakes.cap or count), self.stakes.unit)

    def counted(self, count: int, unit: str) -> str:
        return f"{number_words(count)} {self.narrator.line('unit', unit) if count == 1 else unit}"

    def dice(self, roll: Roll) -> str:
        if len(roll) == 2 and len(set(roll)) == 1 and not self.narrator.slang:
            return line("double", faces=faces()[roll[0]].plural)
        return self.narrator.dice(roll)

    def any_of(self, rolls: Iterable[Roll]) -> str:
        return listed([self.dice(roll) for roll in sorted(rolls, key=lambda roll: roll[::-1])], "or")


def facts_for(game: str, house_rules: frozenset[str], stakes: Stakes, narrator: Narrator) -> Facts:
    kind: type[Facts] = game_module(game, "rulebook").FACTS
    return kind(game, house_rules, stakes, narrator)


@lru_cache(maxsize=16)
def _figures(facts: Facts) -> dict[str, Fact]:
    return facts.figures()


def line(key: str, **facts: Fact) -> str:
    return Narrator().fill(load("rulebook")["line"][key], **facts)
