"""One question being answered."""

from dataclasses import dataclass

from engine.dice import Roll
from engine.games.mexican.ranking import MEXICAN
from engine.table import Table
from lexicon.context import Dialect
from lexicon.rulebook.facts import Fact, Facts, line
from lexicon.rulebook.question import Question, Term
from lexicon.rulebook.topics import Topic

LONGEST_ANSWER = 45


@dataclass(frozen=True)
class Lookup:
    topic: Topic
    question: Question
    table: Table
    facts: Facts
    dialect: Dialect
    last_said: str

    def say(self, case: str = "", /, **facts: Fact) -> str:
        """The topic's words for this case, else for a house rule in force, else its usual ones."""
        cases = self.topic.cases
        case = case or next((rule for rule in cases if rule in self.facts.house_rules), "")
        return self.facts.say(cases[case] if case else self.topic.says, **facts)

    def claims(self) -> list[Roll]:
        """The rolls of Mexican that were named, in order."""
        return [self._claim(term) for term in self.question.all("three_dice", "mexican")]

    def _claim(self, term: Term) -> Roll:
        return term.roll("three_dice") if "three_dice" in term.concepts else self.facts.ranking.ladder()[-1]

    def standing_claim(self) -> Roll | None:
        """The table writes any claim of a Mexican as three two one, which under `straights` is not one."""
        claim = self.table.standing.claim if self.table.seats.names else None
        return self.facts.ranking.ladder()[-1] if claim == MEXICAN else claim

    def claim_name(self, roll: Roll) -> str:
        return line("a_mexican") if self.facts.ranking.is_mexican(roll) else self.facts.dice(roll)

    def players(self) -> list[str]:
        return [term.concepts["player"].player() for term in self.question.all("player")]
