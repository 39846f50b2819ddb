"""What the referee answers when it is asked: about the rules, this evening, or earlier ones."""

from dataclasses import dataclass, replace

from diceref.computer.coach import advice
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.looking_back import recap
from diceref.evening.questions import OpenQuestion
from diceref.evening.responses import Response
from diceref.evening.summary import events_of
from lexicon.meanings import Forget, LookBack, Past, Question
from lexicon.narrator import Narrator
from lexicon.rulebook import answer
from lexicon.rulebook.topics import topics


@dataclass(frozen=True)
class Answers:
    history: History
    house: House
    narrator: Narrator

    def to(self, asked: Question | LookBack, last_said: str) -> str:
        match asked:
            case LookBack(Past.MOVES):
                return recap(self.history, self.narrator)
            case LookBack(at):
                return self.house.regulars.last_time() if at is Past.LAST_TIME else self.house.regulars.leaders()
        table = self.history.table
        found = answer(asked.text, table, self.narrator, self.house.dialect, last_said, events_of(self.history))
        return (found.topic == "advice" and found.game == table.game and advice(table, self.narrator)) or found.text

    def forget(self, request: Forget) -> Response:
        """It cannot be undone, so it is asked about first."""
        name, regulars = request.name, self.house.regulars
        if not regulars.knows(name):
            return Response(self._line("not_a_regular", name))
        if not request.confirmed:
            sure = replace(request, confirmed=True)
            return Response.asking(OpenQuestion.yes_or_no(self._line("forget", name), sure, sure))
        return Response(self._line("forgotten" if regulars.forget(name) else "not_forgotten", name))

    def _line(self, key: str, player: str) -> str:
        return self.narrator.line("talk", key, player=player)


def rule_suggested_in(said: str) -> str | None:
    return next((idea for topic in topics() if topic.name == "rule_idea" for idea in topic.ideas if idea in said), None)
