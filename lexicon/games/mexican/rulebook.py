"""Mexican's facts and worked-out answers, beyond those of any bluffing game."""

from engine.dice import FACES, Roll
from engine.games.mexican.payoffs import Penalties
from engine.games.mexican.ranking import MEXICAN, STRAIGHTS, MexicanRanking
from engine.games.mexican.rules import DICE
from lexicon.games.bluffing import rulebook as bluffing
from lexicon.rulebook import chances
from lexicon.rulebook.facts import Fact
from lexicon.rulebook.lookup import Lookup, by_name


class MexicanFacts(bluffing.BluffingFacts):
    @property
    def ranking(self) -> MexicanRanking:
        return MexicanRanking.under(self.house_rules)

    def kind_of(self, roll: Roll) -> str:
        return "rule" if roll == MEXICAN and self.ranking.straights else self.tier(roll)

    def claimed(self, claim: Roll) -> Roll:
        """The table writes any claim of a Mexican as three two one, which under `straights` is not one."""
        return self.ranking.ladder()[-1] if claim == MEXICAN else claim

    def figures(self) -> dict[str, Fact]:
        own = Penalties.under(self.house_rules)
        penalties = {"call_penalty": own.bluff, "double_penalty": 2 * own.bluff, "short_penalty": own.short}
        penalties["worst_flip"] = 2 * 2 * max(FACES)
        rolls = {"three_two_one": self.dice(MEXICAN), "straights": self.any_of(STRAIGHTS)}
        figures = super().figures() | rolls | {name: self.drinks(count) for name, count in penalties.items()}
        return figures | {"then": self.line("then_flip" if own.flips else "then_no_flip")}

    def values_now(self) -> dict[str, str]:
        own = Penalties.under(self.house_rules)
        return {"bluff": str(own.bluff), "short": str(own.short)}

    def pictures(self) -> dict[str, list[Roll]]:
        return super().pictures() | {"rule": [MEXICAN]}


def odds_of_roll(asked: Lookup[MexicanFacts]) -> str:
    facts, question = asked.facts, asked.question
    if question.has("two_dice", "three_dice", "triples") or not question.has("mexican", "straights"):
        return chances.odds_of_roll(asked)
    if question.has("mexican"):
        return chances.odds_of(asked, facts.line("top"), DICE, facts.ranking.is_top)
    return chances.odds_of(asked, facts.any_of(STRAIGHTS), DICE, STRAIGHTS.__contains__)


FACTS, ANSWERS = MexicanFacts, bluffing.ANSWERS | by_name(odds_of_roll)
