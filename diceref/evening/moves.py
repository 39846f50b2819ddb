"""Playing a move or a repair on the evening's history, and telling the table what came of it."""

from dataclasses import dataclass

from diceref.computer.player import apply_all
from diceref.evening.history import Entry, History
from diceref.evening.looking_back import undo_in_words
from diceref.evening.questions import OpenQuestion
from diceref.evening.reply import Milestone
from diceref.evening.responses import Response
from engine.actions import Action, GameAction, GiveTurn, Penalise, PenaliseAll, SetTotal, Skip, TakeOff
from engine.events import Drinks, Event, TableChanged
from engine.pouring import BY_THE_TABLE
from engine.refusals import Refusal, Why
from engine.seats import Player
from engine.table import Table
from lexicon.meanings import Correction, Meaning, Move, actions_of
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences

MOST_UNCHECKED = 5


def refusal_of(table: Table, actions: tuple[Action, ...]) -> Refusal | None:
    try:
        apply_all(table, actions)
    except Refusal as refusal:
        return refusal
    return None


def is_an_echo(table: Table, meaning: Meaning) -> bool:
    refusal = refusal_of(table, actions_of(meaning)[:1])
    return bool(refusal and refusal.why is Why.ECHO)


def out_of_turn(table: Table, move: Move) -> bool:
    """Whether the move is said to be made by somebody whose turn it is not."""
    if not move.by or not table.in_play or not isinstance(move.actions[0], GameAction):
        return False
    # "Bob's go, five four two" skips the reveal first, and then it is Bob's turn.
    skips = move.actions[:1] if move.actions[0] == Skip() and not refusal_of(table, (Skip(),)) else ()
    return move.by != table.seats.name(apply_all(table, skips)[0].standing.turn)


def is_large(table: Table, meaning: Meaning) -> bool:
    """Whether it changes a total by hand by so much that a misheard number would hurt."""
    actions = actions_of(meaning)
    if not any(isinstance(each, Penalise | PenaliseAll | TakeOff | SetTotal) for each in actions) or refusal_of(
        table, actions
    ):
        return False
    after = apply_all(table, actions)[0].totals
    return any(abs(after[player] - total) > MOST_UNCHECKED for player, total in table.totals.items())


def _is_of_the_game(event: Event) -> bool:
    return not isinstance(event, TableChanged) and not (isinstance(event, Drinks) and event.reason == BY_THE_TABLE)


@dataclass(frozen=True)
class Moves:
    history: History
    narrator: Narrator
    heard: str
    """The utterance in hand, which the history keeps."""

    @property
    def _narration(self) -> Narration:
        return Narration.of(self.history.table, self.narrator)

    def play(self, move: Move) -> Response:
        table = self.history.table
        if out_of_turn(table, move) and not is_an_echo(table, move):
            return self._ask_whose_turn(move)
        try:
            entry = self.history.play(self.heard, move.actions)
        except Refusal as refusal:
            return Response(self._narration.refuse(refusal) or (self._narration.prompt() if move.addressed else ""))
        return Response(self._narration.tell(entry.events), entry)

    def undo(self, by: Player | None) -> Response:
        if not (what := undo_in_words(self.history, self.narrator, by)):
            return Response(self._line("nothing_to_undo"))
        before = self.history.table
        redone = self.history.undo(by)
        said = sentences(self._line("undone", what=what), self._narration.tell((), repairs=before))
        return Response(said, Milestone.UNDONE, redone=redone)

    def correct(self, correction: Correction) -> Response:
        last, before = self.history.last_dice, self.history.table
        if not last or last.before.game != before.game:
            return self.play(Move((correction.action,)))
        if last.called:
            return Response(sentences(self._line("called_since"), self._narration.prompt()))
        try:
            entry = self.history.correct(self.heard, last, correction.action)
        except Refusal as refusal:
            if refusal.why is Why.WRONG_DICE:
                # They are not the kind of dice that came last, so they are the ones that are due now.
                return self.play(Move((correction.action,)))
            # A roll's name, said twice running, is otherwise ignored as the table's shout.
            return Response(self._narration.refuse(refusal) or self._line("correct_with_dice"))
        after, told = apply_all(last.before, (last.dice,))[0], apply_all(last.before, (correction.action,))[1]
        said_already = apply_all(after, last.since)[1]
        news = [event for event in entry.events if event in told or event not in said_already]
        opening = "" if last.dice.partial else self._line("corrected")
        return Response(sentences(opening, self._narration.tell(news, repairs=before)), entry)

    def insert(self, missed: Move) -> Response:
        last, before = self.history.last_move, self.history.table
        if not last or last.before.game != before.game:
            return self.play(missed)
        if out_of_turn(last.table, missed):
            if not out_of_turn(before, missed):
                return self.play(missed)  # It came after the last move, not before.
            return Response(sentences(self._line("not_their_turn_then", player=missed.by), self._narration.prompt()))
        try:
            entry = self.history.insert(self.heard, last, missed.actions)
        except Refusal as refusal:
            return Response(self._narration.refuse(refusal) or self._narration.prompt())
        return Response(sentences(self._line("inserted"), self._tell_again(entry, before)), entry)

    def _tell_again(self, entry: Entry, before: Table) -> str:
        """From the missed move on. Changes to the table were announced when they were made."""
        assert entry.inserted
        known = apply_all(entry.inserted.before, entry.inserted.earlier[: -len(entry.actions)])[1]
        news = [event for event in entry.events[len(known) :] if _is_of_the_game(event)]
        return self._narration.tell(news, repairs=before)

    def _ask_whose_turn(self, move: Move) -> Response:
        """A name is never overruled."""
        assert move.by
        table = self.history.table
        if move.by not in table.seats.names:
            return Response(self._narration.refuse(Refusal(Why.NO_SUCH_PLAYER, player=move.by)))
        if move.by in map(table.seats.name, table.computers):
            return Response(sentences(self._line("plays_for_itself", player=move.by), self._narration.prompt()))
        own = move.actions[1:] if move.actions[0] == Skip() else move.actions
        taken = Move((GiveTurn(move.by, takes_over=own == move.actions), *own))
        if refusal := refusal_of(table, taken.actions[:1]) or refusal_of(table, taken.actions):
            if refusal.why in (Why.PLAYER_IS_AWAY, Why.WRONG_DICE):
                return Response(self._narration.refuse(refusal))
            return Response(sentences(self._line("not_their_move", player=move.by), self._narration.prompt()))
        if table.playing.anyone_may(own[0], table.house_rules):
            return self.play(taken)
        question = self._line("whose_turn", turn=table.standing.turn, player=move.by)
        return Response.asking(OpenQuestion.yes_or_no(question, taken, taken))

    def _line(self, key: str, **facts: object) -> str:
        return self._narration.line("talk", key, **facts)
