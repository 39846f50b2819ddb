"""What the referee answers when it is asked: about the rules, this evening, or earlier ones."""

from dataclasses import replace

from diceref.computer.coach import advice
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.looking_back import recap
from diceref.evening.questions import OpenQuestion
from diceref.evening.responses import Response
from diceref.evening.summary import events_of
from engine.actions import AddRule, MakeRule
from engine.game import Awaiting
from engine.table import Table, as_spoken
from lexicon.meanings import Forget, LookBack, Move, Past, Question
from lexicon.narrator import Narrator
from lexicon.rulebook import answer
from lexicon.rulebook.topics import topics


class Answers:
    def __init__(self, history: History, house: House) -> None:
        self._history, self._house = history, house
        self.acquaintances = house.acquaintances
        """Without those who have been forgotten tonight."""
        self._suggested: tuple[str, Table] | None = None

    def to(self, asked: Question | LookBack, narrator: Narrator, last_said: str) -> str:
        regulars, table = self._house.regulars, self._history.table
        match asked:
            case LookBack(Past.MOVES):
                return recap(self._history, narrator)
            case LookBack(at):
                return regulars.last_time() if at is Past.LAST_TIME else regulars.leaders()
        found = answer(asked.text, table, narrator, self._house.dialect, last_said, events_of(self._history))
        if found.topic == "rule_idea":
            ideas = (idea for topic in topics() if topic.name == found.topic for idea in topic.ideas)
            self._suggested = next(((idea, table) for idea in ideas if idea in found.text), None)
        return (found.topic == "advice" and found.game == table.game and advice(table, narrator)) or found.text

    @property
    def suggested_move(self) -> Move | None:
        """It makes the rule that was last suggested, if the game has not changed since."""
        if not self._suggested or self._suggested[1] != (table := self._history.table):
            return None
        make = MakeRule if table.standing.awaiting is Awaiting.RULE else AddRule
        return Move((make(self._suggested[0]),), addressed=True)

    def forget(self, request: Forget, narrator: Narrator) -> Response:
        """It cannot be undone, so it is asked about first."""
        name, regulars = request.name, self._house.regulars
        if not regulars.knows(name):
            return Response(narrator.line("talk", "not_a_regular", player=name))
        if not request.confirmed:
            sure = replace(request, confirmed=True)
            return Response.asking(OpenQuestion.yes_or_no(narrator.line("talk", "forget", player=name), sure, sure))
        self.acquaintances = tuple(each for each in self.acquaintances if as_spoken(each) != as_spoken(name))
        return Response(narrator.line("talk", "forgotten" if regulars.forget(name) else "not_forgotten", player=name))
