"""What the follower decides, as entries in the history and as the referee's words."""

from dataclasses import dataclass

from diceref.evening.history import History
from diceref.evening.questions import OpenQuestion, Option
from diceref.evening.reply import Voice
from diceref.evening.responses import SILENCE, Response
from diceref.following.accounts import Account
from diceref.following.costs import Choice, Decision
from diceref.following.follower import Follower
from engine.actions import Dice, Name, Skip
from engine.events import Dropped, TableChanged
from engine.game import Awaiting
from engine.referee import apply_all
from lexicon.meanings import Correction, Move, dice_of
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences

# Moves. More cannot be answered with a yes.
MOST_IN_A_QUESTION = 2


@dataclass(frozen=True)
class Rulings:
    history: History
    follower: Follower
    narrator: Narrator
    heard: str

    @property
    def _narration(self) -> Narration:
        return Narration.of(self.history.table, self.narrator)

    def carry_out(self, decision: Decision) -> Response:
        if decision.choice is Choice.ANNOUNCE:
            return self.announce(decision.accounts[0])
        question = self._question(*decision.accounts) if decision.choice is Choice.ASK else None
        return Response.asking(question) if question else SILENCE

    def announce(self, account: Account, is_certain: bool = False) -> Response:
        history, before = self.history, self.history.table
        earlier = account.actions[: len(account.actions) - len(account.latest.actions if account.latest else ())]
        told = [event for back in range(account.back, 0, -1) for event in history.entries[-back].events]
        table, overdue = apply_all(history.table_before(account.back), earlier)
        # A belief that is told only with the next claim is no news, nor is a question that the table let drop.
        has_moved = (table.standing.turn, table.totals) != (before.standing.turn, before.totals)
        is_late = bool(account.back) or (has_moved and earlier != (Skip(),))
        entry = history.play(self.heard, account.actions, is_late, account.back)
        self.follower.announce(account, is_certain)
        if account.position.waits_for_a_computer:
            self.follower.restart(entry.table)
        narration, news = self._narration, [event for event in entry.events if event not in told]
        overdue = tuple(event for event in overdue if event not in told) if is_late else ()
        if any(event not in entry.events and not isinstance(event, Dropped | TableChanged) for event in told):
            opening = narration.line("talk", "revised")
        else:
            is_plainly_late = any(narration.describe("late", event) for event in overdue)
            opening = narration.line("talk", "catching_up") if is_late and not is_plainly_late else ""
        said = sentences(opening, narration.tell(news, before if account.back else None, len(overdue)))
        if question := self._which_dice(account):
            said = said.removesuffix(narration.prompt(news)).rstrip()
        elif entry.table.standing.awaiting is not Awaiting.CONFIRM:  # One question at a time.
            decision = self.follower.decide()
            question = self._who_drinks(*decision.accounts) if decision.choice is Choice.ASK else None
        latest, now = account.latest, table.standing
        # A voice is learnt only from words that themselves say the move.
        is_own = latest and latest.chance > 1 / 2 and not latest.by and latest.actions[0].personal
        voice = Voice(now.turn) if is_own and now.awaiting is not Awaiting.REVEAL else None
        return Response(sentences(said, question.text if question else ""), entry, question, voice)

    def _question(self, first: Account, second: Account | None = None) -> OpenQuestion | None:
        """None if it cannot be put in a few words."""
        narration = self._narration
        if second and first.latest and second.latest:
            if first.latest.actions == second.latest.actions:
                return self._what_came_before(*sorted((first, second), key=lambda each: len(each.actions)))
            if question := self._who_drinks(first, second) or self._this_or_that(first, second):
                return question
        text = "" if first.back or len(first.actions) > MOST_IN_A_QUESTION else narration.check(Move(first.actions))
        return OpenQuestion.yes_or_no(text, first, Move(first.actions)) if text else None

    def _who_drinks(self, *accounts: Account) -> OpenQuestion | None:
        charged = [tuple(each.position.charged_since(self.follower.announced.position)) for each in accounts]
        is_dice = any(each.latest and each.latest.is_dice and each.latest.chance and not each.back for each in accounts)
        if [*map(len, charged)] != [1, 1] or charged[0] == charged[1] or (is_dice and len(accounts[0].actions) == 1):
            return None
        options = (Option(who[0], each, (Move((Name(who),)),)) for each, who in zip(accounts, charged, strict=True))
        text = self._narration.line("talk", "who_drinks", first=charged[0][0], second=charged[1][0])
        return OpenQuestion(text, tuple(options))

    def _this_or_that(self, *accounts: Account) -> OpenQuestion | None:
        if any(each.back or each.actions[:-1] != accounts[0].actions[:-1] for each in accounts):
            return None
        moves = [Move(each.actions) for each in accounts]
        first, second = labels = [*map(self._narration.in_brief, moves)]
        if not first or not second or first == second:
            return None
        options = (Option(label, each, (move,)) for label, each, move in zip(labels, accounts, moves, strict=True))
        return OpenQuestion(self._narration.line("talk", "either", first=first, second=second), tuple(options))

    def _what_came_before(self, plain: Account, longer: Account) -> OpenQuestion | None:
        """The move is plain enough, but the longer account has another before it."""
        line, now, move = self._narration.line, self.history.table.standing, Move(plain.actions)
        if longer.actions[:1] == (Skip(),) and now.awaiting is Awaiting.REVEAL and dice_of(move):
            options = Option(line("talk", "the_reveal"), plain), Option(line("talk", "new_claim"), longer)
            return OpenQuestion(line("talk", "reveal_or_claim", dice=dice_of(move)), options)
        if now.claim and move.actions and move.actions[0].bars_correction:
            return OpenQuestion.yes_or_no(
                line("talk", "missed_claim", turn=now.turn, claim=now.claim), plain, move, longer
            )
        return self._who_drinks(plain, longer) or self._question(max(plain, longer, key=lambda each: each.score))

    def _which_dice(self, account: Account) -> OpenQuestion | None:
        """After a roll that is known only in part, if the rest would cost somebody more."""
        last = self.history.last_dice
        rolls = last.dice.could_be if last and not last.since and account.actions[-1:] == (last.dice,) else ()
        if not last or all(
            apply_all(last.before, (Dice(roll),))[0].totals == self.history.table.totals for roll in rolls
        ):
            return None
        options = (Option(self.narrator.dice(roll), Correction(Dice(roll)), (Move((Dice(roll),)),)) for roll in rolls)
        return OpenQuestion(self._narration.line("talk", "which_dice"), tuple(options))
