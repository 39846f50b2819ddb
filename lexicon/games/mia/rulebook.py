"""Mia's facts and worked-out answers, beyond those of any bluffing game."""

from engine.games.mia.ranking import MiaRanking
from engine.games.mia.rules import CALLED_MIA_PENALTY, DICE, PENALTY
from engine.house_rules import values_in
from lexicon.games.bluffing import rulebook as bluffing
from lexicon.rulebook import chances
from lexicon.rulebook.facts import Fact
from lexicon.rulebook.lookup import Lookup, by_name, names
from lexicon.words import number_words


class MiaFacts(bluffing.BluffingFacts):
    @property
    def ranking(self) -> MiaRanking:
        return MiaRanking.under(self.house_rules)

    def figures(self) -> dict[str, Fact]:
        return super().figures() | {
            "call_penalty": self.drinks(PENALTY),
            "mia_penalty": self.drinks(CALLED_MIA_PENALTY),
        }


def odds_of_roll(asked: Lookup[MiaFacts]) -> str:
    if asked.question.has("mia") and not asked.question.has("doubles"):
        return chances.odds_of(asked, asked.facts.line("top"), DICE, asked.facts.ranking.is_top)
    return chances.odds_of_roll(asked)


def lives(asked: Lookup[MiaFacts]) -> str:
    each = values_in(asked.facts.house_rules).get("lives")
    left = asked.table.standing.counts.get("lives") if asked.in_play else None
    if not left or asked.question.has("mean", "play", "happens"):
        return asked.say("on", each=int(each)) if each else asked.say()
    seats = asked.table.seats
    players = [player for player in seats.order if seats.name(player) in (asked.players() or seats.names)]
    return asked.say("left", lives=names([f"{seats.name(each)} {number_words(left[each])}" for each in players]))


FACTS, ANSWERS = MiaFacts, bluffing.ANSWERS | by_name(odds_of_roll, lives)
