"""Facts and worked-out answers for any bluffing game: which roll beats which, and how likely that is."""

from collections import Counter
from enum import StrEnum, auto

from engine.dice import Roll
from engine.game import Awaiting
from engine.games.bluffing.moves import About, Claimed, Revealed, best_bluffers
from engine.games.bluffing.ranking import Ranking
from engine.games.bluffing.round import Phase
from engine.odds import chance, chance_of_roll
from engine.referee import apply, legal
from lexicon.rulebook import progress
from lexicon.rulebook.facts import Fact, Facts
from lexicon.rulebook.figures import Chart, Line, chance_in_words
from lexicon.rulebook.lookup import Lookup, by_name, names
from lexicon.rulebook.pages import pages
from lexicon.rulebook.question import BY_COUNT, Term


class Tier(StrEnum):
    PLAIN = auto()
    MATCHING = auto()
    TOP = auto()


class BluffingFacts(Facts):
    @property
    def ranking(self) -> Ranking:
        raise NotImplementedError

    def tier(self, roll: Roll) -> Tier:
        return Tier.TOP if not self.above(roll) else Tier.MATCHING if len(set(roll)) == 1 else Tier.PLAIN

    def rolls_in(self, tier: Tier) -> list[Roll]:
        return [roll for roll in self.ranking.ladder() if self.tier(roll) is tier]

    def above(self, claim: Roll) -> list[Roll]:
        return [roll for roll in self.ranking.ladder() if self.ranking.beats(roll, claim)]

    def below(self, claim: Roll) -> list[Roll]:
        return [roll for roll in self.ranking.ladder() if self.ranking.beats(claim, roll)]

    def kind_of(self, roll: Roll) -> str:
        """The key for the roll's note in the odds, and for its case in the `rank` topic."""
        return self.tier(roll)

    def claimed(self, claim: Roll) -> Roll:
        """The roll that the table's standing claim ranks as."""
        return claim

    def claim_name(self, roll: Roll) -> str:
        return self.line("top") if self.tier(roll) is Tier.TOP else self.dice(roll)

    def setting(self, rule: str, value: str) -> str:
        return (
            self.line(rule, drinks=self.drinks(int(value)))
            if rule in ("bluff", "short")
            else super().setting(rule, value)
        )

    def figures(self) -> dict[str, Fact]:
        figures = super().figures() | {"top": self.line("top"), "top_rolls": self.any_of(self.rolls_in(Tier.TOP))}
        for tier in (Tier.PLAIN, Tier.MATCHING):
            rolls = self.rolls_in(tier)
            figures |= {f"lowest_{tier}": self.dice(rolls[0]), f"highest_{tier}": self.dice(rolls[-1])}
            figures[f"{tier}_rolls"] = len(rolls)
        return figures

    def pictures(self) -> dict[str, list[Roll]]:
        """A long run is shown by its two ends."""
        tiers = {tier: self.rolls_in(tier) for tier in Tier}
        return {tier: rolls if tier is Tier.TOP else [rolls[0], rolls[-1]] for tier, rolls in tiers.items()}

    def charts(self) -> list[Chart]:
        notes, lines = pages("rulebook", self.game)["note"], []
        for roll in self.ranking.ladder():
            chances = {"rolled": chance_of_roll(roll), "beaten": chance(len(roll), self.above(roll).__contains__)}
            lines.append(Line(roll, chances, notes[self.kind_of(roll)]))
        return [Chart(self.line("claims"), "dice", lines)]


Asked = Lookup[BluffingFacts]


def _claims(asked: Asked) -> list[tuple[Term, Roll]]:
    """The claims that were named, in order: by their dice, or by the name of the top roll."""
    concepts, top = pages("rulebook", asked.facts.game)["stands_for"], asked.facts.ranking.ladder()[-1]
    terms = asked.question.all(concepts["roll"], concepts["name"])
    return [(term, term.roll(concepts["roll"]) if concepts["roll"] in term.concepts else top) for term in terms]


def _standing_claim(asked: Asked) -> Roll | None:
    claim = asked.table.standing.claim if asked.in_play else None
    return claim and asked.facts.claimed(claim)


def compare(asked: Asked) -> str:
    facts, terms = asked.facts, asked.question.terms
    (start, first), (end, second) = _claims(asked)[:2]
    higher, lower = (first, second) if facts.ranking.beats(first, second) else (second, first)
    if not facts.ranking.beats(higher, lower):
        return asked.say("equal", first=facts.dice(first), second=facts.dice(second))
    # Only "this beats that?" and "this is lower than that?" can take a yes or a no.
    between = {concept for term in terms[terms.index(start) + 1 : terms.index(end)] for concept in term.concepts}
    case = ""
    if len(between & {"beat", "lower"}) == 1 and not asked.question.has("or", "why", "not", "what", "which"):
        case = "yes" if first == (higher if "beat" in between else lower) else "no"
    return asked.say(case, higher=facts.claim_name(higher), lower=facts.claim_name(lower))


def _say_what_beats(claim: Roll, asked: Asked, **more: Fact) -> str:
    facts, above = asked.facts, asked.facts.above(claim)
    case = "top" if not above else "last" if facts.tier(above[0]) is Tier.TOP else ""
    return asked.say(case, claim=facts.claim_name(claim), next=facts.claim_name([*above, claim][0]), **more)


def next_up(asked: Asked) -> str:
    return _say_what_beats(_claims(asked)[0][1], asked)


def to_beat(asked: Asked) -> str:
    now = asked.table.standing
    if (claim := _standing_claim(asked)) and isinstance(play := asked.table.play, Phase) and play.claim:
        return _say_what_beats(claim, asked, claimant=play.claim.claimant)
    if asked.in_play and now.about == About.UNHEARD:
        return asked.say("unheard")
    return asked.say("nothing" if asked.in_play else "other_game", turn=now.turn)


def next_down(asked: Asked) -> str:
    facts, (_, claim) = asked.facts, _claims(asked)[0]
    below = facts.below(claim)
    return asked.say(claim=facts.claim_name(claim), next=facts.claim_name(below[-1])) if below else asked.say("bottom")


def rank(asked: Asked) -> str:
    facts, (_, roll) = asked.facts, max(_claims(asked), key=lambda claim: bool(claim[0].concepts.keys() & BY_COUNT))
    beaten, above = len(facts.below(roll)), len(facts.above(roll))
    return asked.say(facts.kind_of(roll), dice=facts.dice(roll), beaten=beaten, above=above)


def odds_of_beating(asked: Asked) -> str:
    facts, question = asked.facts, asked.question
    if not (claim := _claims(asked)[-1][1] if _claims(asked) else _standing_claim(asked)):
        return asked.say("no_claim")
    above, below = (chance(len(claim), rolls.__contains__) for rolls in (facts.above(claim), facts.below(claim)))
    cases = {"at_least": 1 - below, "lower": below, "not": 1 - above, "fail": 1 - above}
    case = next(filter(question.has, cases), "")
    odds = chance_in_words(cases.get(case, above))
    return asked.say(case.replace("fail", "not"), claim=facts.claim_name(claim), chance=odds)


def what_to_say(asked: Asked) -> str:
    """With a claim to beat, the help suggests the lowest one that would stand."""
    table, claim = asked.table, _standing_claim(asked)
    if not claim or table.standing.awaiting not in (Awaiting.CLAIM, Awaiting.RESPONSE):
        return progress.what_to_say(asked)
    events = (event for move in legal(table).answers for event in apply(table, move)[1])
    standing = {event.roll for event in events if isinstance(event, Claimed)}
    if lowest := next((roll for roll in asked.facts.ranking.ladder() if roll in standing), None):
        return progress.what_to_say(asked, lowest=asked.facts.dice(lowest))
    return progress.what_to_say(asked, "unbeatable")


def bluffers(asked: Asked) -> str:
    """Only a lifted cup tells the referee whether a claim was a bluff."""
    question, name = asked.question, asked.table.seats.name
    cups = [event for event in asked.happened if isinstance(event, Revealed)]
    lifted = Counter(name(cup.claimant) for cup in cups)
    bluffs = Counter(name(cup.claimant) for cup in cups if cup.bluffed)
    if not cups:
        return asked.say("no_cups")
    if named := asked.players():
        return asked.say("player", player=named[0], lifted=lifted[named[0]], count=bluffs[named[0]])
    if question.has("best"):
        best, won, called = best_bluffers(cups)
        return asked.say("best" if won else "all_caught", players=names([*map(name, best)]), won=won, lifted=called)
    if not bluffs:
        return asked.say("no_bluffs")
    # The worst liar is the one who was caught most.
    honest = question.has("fewest") != (question.has("true") and not question.has("bluff"))
    count = (min if honest else max)(bluffs[player] for player in lifted)
    players = [player for player in lifted if bluffs[player] == count]
    return asked.say("honest" if honest else "", players=names(players), count=count)


ANSWERS = by_name(compare, next_up, to_beat, next_down, rank, odds_of_beating, what_to_say, bluffers)
