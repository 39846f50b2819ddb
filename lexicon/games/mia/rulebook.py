"""Mia's facts and worked-out answers, beyond those of any bluffing game."""

from collections import Counter

from engine.games.mia.moves import Won
from engine.games.mia.ranking import MiaRanking
from engine.games.mia.rules import DICE, PENALTY, call_penalty
from engine.house_rules import values_in
from lexicon.games.bluffing import rulebook as bluffing
from lexicon.rulebook import chances, progress
from lexicon.rulebook.facts import Fact
from lexicon.rulebook.lookup import Lookup, by_name, names
from lexicon.words import number_words


class MiaFacts(bluffing.BluffingFacts):
    @property
    def ranking(self) -> MiaRanking:
        return MiaRanking.under(self.house_rules)

    def figures(self) -> dict[str, Fact]:
        return super().figures() | {
            "call_penalty": self.drinks(call_penalty(self.house_rules, on_a_mia=False)),
            "mia_penalty": self.drinks(call_penalty(self.house_rules, on_a_mia=True)),
            "short_penalty": self.drinks(PENALTY),
        }

    def values_now(self) -> dict[str, str]:
        return {"bluff": str(call_penalty(self.house_rules, on_a_mia=False))}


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


def still_in(asked: Lookup[MiaFacts]) -> str:
    now, seats = asked.table.standing, asked.table.seats
    if not (left := now.counts.get("lives")):
        return progress.still_in(asked)
    if now.winner:
        return asked.say("won", player=now.winner)
    alive = names([f"{seats.name(each)} with {number_words(left[each])}" for each in seats.order if left[each]])
    out = [seats.name(each) for each in seats.order if not left[each]]
    if out and asked.question.has("knocked_out"):
        return asked.say("out", players=names(out))
    return asked.say(players=alive)


def wins(asked: Lookup[MiaFacts]) -> str:
    won = Counter(asked.table.seats.name(event.player) for event in asked.happened if isinstance(event, Won))
    listed = [f"{name} {number_words(won[name])}" for name in asked.players() or dict(won.most_common())]
    return asked.say(wins=names(listed)) if won else asked.say("nobody")


FACTS, ANSWERS = MiaFacts, bluffing.ANSWERS | by_name(odds_of_roll, lives, still_in, wins)
