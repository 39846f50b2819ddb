"""The referee's side of a game. Live play, replay, typing and taps all feed this one conversation."""

from collections.abc import Sequence
from dataclasses import replace

from diceref.computer.coach import advice
from diceref.evening.advice import Adviser
from diceref.evening.history import Entry, History
from diceref.evening.house import House
from diceref.evening.likely_moves import likely_step, likely_steps
from diceref.evening.moves import Moves, is_echo, out_of_turn, refusal_of
from diceref.evening.reply import Manners, Milestone, Reply
from diceref.evening.responses import SILENCE, Check, Choice, Response
from diceref.evening.summary import events_of
from diceref.hearing.heard import Heard
from engine.actions import Answer, Dice, End, GameAction, Join, Rename, Skip, Total, Waive
from engine.events import ComputerMoved, Drinks, Ended, Event
from engine.game import TOTAL_WAITS, Awaiting
from engine.table import Table
from lexicon import meanings
from lexicon.context import Context
from lexicon.meanings import Adjustment, Correction, Doubt, Either, Likely, Meaning, Move, TableTalk, Unclear, dice_of
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences
from lexicon.parser import parse
from lexicon.rulebook import answer
from lexicon.words import capitalised, words_of

ECHO_SECONDS = 1.5
# After this long, a table has often lifted the cup, drunk and played on without a word.
REVEAL_SECONDS = 15
# After this long, a "yes" is an answer to somebody else.
CHECK_SECONDS = 10

YES, NO = Move((Answer(yes=True),)), Move((Answer(yes=False),))


class Conversation:
    def __init__(self, history: History, house: House, manners: Manners) -> None:
        self.history = history
        self._house = house
        self._manners = manners
        self._last = Reply("", "", history.table, manners)
        """The latest reply that was not silence."""
        self._asked_again = False
        self._asking: Check | Choice | None = None
        self._missed_a_claim = False
        """Something that sounded like a claim was not made out, and nothing has been played since."""
        self._adviser = Adviser(house)
        self._typed_at = house.clock()
        # On the audio's clock, the ends of: the latest speech, the reply to the latest change, the latest reply.
        self._now = self._changed_at = self._replied_at = 0.0

    @property
    def table(self) -> Table:
        return self.history.table

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self._manners.slang, self._house.dialect.wake_word)

    @property
    def _narration(self) -> Narration:
        return Narration.of(self.table, self._narrator)

    def open(self, resumed: bool = False, names_checked: bool = False, begun: Sequence[Event] = ()) -> Reply:
        """`begun` is what a computer player in the first seat has already done."""
        narration, names = self._narration, self.table.seats.names
        people = [self.table.seats.name(each) for each in self.table.seats.order if each not in self.table.computers]
        strangers = [] if resumed else [name for name in people if name not in self._house.acquaintances]
        unchecked = [] if names_checked else strangers
        warnings = (
            self._adviser.name_warning(name, names[: names.index(name)], self.context(), narration)
            for name in unchecked
        )
        advises = self._house.advises and bool(strangers) and not self._manners.teaching
        said = sentences(
            narration.line("opening", "resumed" if resumed else "new", game=self.table.game, players=names),
            *warnings,
            narration.line("opening", "advice") if advises else "",
            narration.line("opening", "first_time") if advises and strangers == people else "",
            narration.tell(begun),
        )
        return self._reply("", Response(said, Milestone.RESUMED if resumed else Milestone.OPENED))

    def context(self, spoken: bool = True) -> Context:
        table, now, last = self.table, self.table.standing, self.history.last_dice
        counted = last and last.before.standing.awaiting in TOTAL_WAITS
        known = dict.fromkeys((*table.seats.everyone, *self._house.acquaintances))
        return Context(
            table.game,
            now.awaiting,
            table.seats.names,
            spoken,
            self._house.dialect,
            acquaintances=tuple(name for name in known if name not in table.seats.names),
            choosing=isinstance(self._asking, Choice),
            checking=isinstance(self._asking, Check),
            asking=now.about or "",
            dice=now.dice,
            last_dice=last.before.standing.dice if last and counted else 0,
        )

    def expects(self, meaning: Meaning) -> bool:
        if isinstance(self._asking, Check) and meaning in (YES, NO):
            return True
        return not isinstance(meaning, Move) or likely_step(self.table, meaning.actions) is not None

    def likely_replies(self) -> list[str]:
        replies = [Narration.of(table, self._narrator).tell(events) for table, events in likely_steps(self.table)]
        return list(dict.fromkeys([*replies, self._narrator.ask_again(Unclear())]))

    def finished_speaking(self, at: float) -> None:
        self._now = self._replied_at = at
        if self._last.change:
            self._changed_at = at

    def interpret(self, line: str) -> Meaning:
        """A typed or scripted line."""
        own_voice = words_of(line) == words_of(self._last.said) and not self._asking
        return TableTalk() if own_voice else parse(line, self.context(spoken=False))

    def read(self, line: str, by: str | None = None) -> Reply:
        meaning = self.interpret(line)
        if self._house.clock() - self._typed_at > CHECK_SECONDS:
            meaning = self._let_check_lapse(meaning)
        reply = self.understand(line, meaning, by)
        ignored = meaning == TableTalk() and words_of(line)
        return replace(reply, hint=self._narration.line("talk", "hint")) if ignored else reply

    def understand(self, heard: str, meaning: Meaning, by: str | None = None) -> Reply:
        """A typed line or a tap. `by` is the player whose own phone it came from."""
        return self._answer(heard, self._in_the_name_of(by, meaning) if by else meaning)

    def already_counted(self, line: str) -> Reply:
        return self._reply(line, Response(self._narration.line("talk", "already_counted"), asks=self._asking))

    def hear(self, heard: Heard) -> Reply:
        self._now = heard.end
        meaning, waited = heard.meaning, heard.start - self._changed_at
        # Just after a claim, it is the table repeating it.
        if heard.like_a_claim and waited > ECHO_SECONDS and self.table.standing.claim is not None:
            self._missed_a_claim = True
        if heard.start - self._replied_at > CHECK_SECONDS:
            meaning = self._let_check_lapse(meaning)
        if waited <= ECHO_SECONDS and self._repeats_last_dice(meaning):
            return self._reply(heard.text, SILENCE)
        if self.table.standing.awaiting is Awaiting.REVEAL and waited > REVEAL_SECONDS:
            if isinstance(meaning, Either | Likely) and dice_of(_likeliest(meaning)):
                return self._answer(heard.text, Unclear())
            if isinstance(meaning, Move) and (dice := dice_of(meaning)) and meaning.actions[0] != Skip():
                return self._reply(heard.text, self._ask_reveal_or_claim(meaning, dice))
        reply = self._answer(heard.text, meaning)
        match reply.change:
            case Entry(actions=(*_, Join(player))) if player not in self._house.acquaintances:
                self._last = reply = replace(reply, said=sentences(reply.said, self._narrator.line("talk", "spell_it")))
        return reply

    def _let_check_lapse(self, meaning: Meaning) -> Meaning:
        if not isinstance(self._asking, Check):
            return meaning
        self._asking = None
        return TableTalk() if meaning in (YES, NO) else meaning

    def _in_the_name_of(self, name: str, meaning: Meaning) -> Meaning:
        if not isinstance(meaning, Move) or meaning.by:
            return meaning
        if meaning.actions == (Waive(),):
            return replace(meaning, actions=(Waive(name),))
        # Anybody may read out the dice that were under the cup.
        personal = meaning.actions[0].personal and self.table.standing.awaiting is not Awaiting.REVEAL
        return replace(meaning, by=name) if personal else meaning

    def _repeats_last_dice(self, meaning: Meaning) -> bool:
        last = self.history.last_dice
        if not last or last.since or last.called:
            return False
        match _likeliest(meaning), last.dice:
            case ((Unclear(Doubt.TOTAL, number) | Move((Total(number),))), Dice(roll)) if len(roll) == 2:
                # The table shouts "seven!". After doubles, though, a number may be a die.
                return number == sum(roll) and self.table.standing.awaiting is Awaiting.ROLL
            case Move(actions), dice:
                return actions == (dice,)
        return False

    def _answer(self, heard: str, meaning: Meaning) -> Reply:
        if isinstance(meaning, meanings.Adjust) and not self._manners.adjusted(meaning.to):
            return replace(self._reply(heard, Response(self._narrator.line("talk", "adjusted"))), adjust=meaning.to)
        reply = self._reply(heard, self._respond(Moves(self.history, self._narrator, heard), meaning))
        if reply.said and not reply.change and isinstance(meaning, Unclear | Either | Likely):
            self._asked_again = True
            self._missed_a_claim |= self.table.standing.claim is not None and _sounds_like_dice(meaning)
        return reply

    def _respond(self, moves: Moves, meaning: Meaning) -> Response:
        narration, asking = self._narration, self._asking
        match meaning:
            case Move((Answer(yes),)) | Likely(Move((Answer(yes),))) if isinstance(asking, Check):
                if isinstance(meaning, Likely):
                    return Response(self._last.said, asks=asking)
                if not yes:
                    return Response(asking.on_no or sentences(narration.line("talk", "declined"), narration.prompt()))
                self._missed_a_claim &= not asking.on_no
                return self._respond(moves, asking.on_yes)
            case meanings.Choose(which) if isinstance(asking, Choice):
                return self._respond(moves, asking.options[which][1])
            case Move():
                return self._check_call(meaning) or self._with_advice(moves.play(meaning))
            case Likely(Move((End(),)) as move) if not self.table.ending:
                return self._respond(moves, move)  # The table asks first anyway.
            case Likely(likely):
                # Said again, it has been confirmed.
                repeated = isinstance(asking, Check) and asking.on_yes == likely
                return self._respond(moves, likely) if repeated else self._check(likely)
            case Correction(action, repeating):
                return moves.play(Move((action,))) if repeating and self._asked_again else moves.correct(meaning)
            case meanings.Missed(move):
                return moves.insert(move)
            case meanings.Undo():
                return moves.undo()
            case meanings.Question(text):
                return Response(self._look_up(text))
            case Either(first, _) if not (isinstance(first, Move) and is_echo(self.table, first.actions)):
                return self._ask_which(meaning)
            case Unclear() if not self.table.paused or meaning.why is Doubt.REQUEST:
                return Response(self._narrator.ask_again(meaning))
            case meanings.Respell(name):
                player = self.table.last_named or max(self.table.seats.order)
                return self._respond(moves, Move((Rename(self.table.seats.name(player), name),), addressed=True))
            case meanings.Adjust(to):
                return self._adjust(to)
            case meanings.RemindOfWater(minutes):
                self._manners = replace(self._manners, water_minutes=minutes)
                self._adviser.restart_water()
                return Response(narration.line("talk", "water_on" if minutes else "water_off", minutes=minutes or 0))
        return SILENCE

    def _look_up(self, question: str) -> str:
        table, narrator = self.table, self._narrator
        found = answer(question, table, narrator, self._house.dialect, self._last.said, events_of(self.history))
        return (found.topic == "advice" and found.game == table.game and advice(table, narrator)) or found.text

    def _check(self, likely: Meaning) -> Response:
        """A move that could not be made now was more likely table talk."""
        if isinstance(likely, Move) and not out_of_turn(self.table, likely) and refusal_of(self.table, likely.actions):
            return SILENCE
        if self.table.paused:
            return SILENCE
        question = self._narration.check(likely)
        return Response(question, asks=Check(likely)) if question else Response(self._narrator.ask_again(Unclear()))

    def _check_call(self, move: Move) -> Response | None:
        """A call on a claim that the referee never heard would charge the wrong two players."""
        if not self._missed_a_claim or not move.actions[0].bars_correction or refusal_of(self.table, move.actions):
            return None
        if isinstance(self._asking, Check) and self._asking.on_no:
            return Response(self._last.said, asks=self._asking)  # The table is still shouting it.
        narration, now = self._narration, self.table.standing
        question = narration.line("talk", "missed_claim", turn=move.by or now.turn, claim=now.claim)
        return Response(question, asks=Check(move, on_no=narration.line("talk", "say_the_claim")))

    def _ask_which(self, either: Either) -> Response:
        first, second = map(self._narration.in_brief, (either.first, either.second))
        if not first or not second or first == second:
            return Response("" if self.table.paused else self._narrator.ask_again(Unclear()))
        question = self._narrator.line("talk", "either", first=first, second=second)
        return Response(question, asks=Choice(((first, either.first), (second, either.second))))

    def _ask_reveal_or_claim(self, move: Move, dice: tuple[int, ...]) -> Response:
        line = self._narration.line
        options = (line("talk", "the_reveal"), move), (line("talk", "new_claim"), Move((Skip(), *move.actions)))
        return Response(line("talk", "reveal_or_claim", dice=dice), asks=Choice(options))

    def _adjust(self, to: Adjustment) -> Response:
        self._manners = self._manners.adjusted(to) or self._manners
        if to is not Adjustment.TEACH:
            return Response(self._narration.line("talk", to))
        self._adviser.restart_lessons()
        return Response(self._adviser.with_lessons(self._narration.prompt(), self.table.game, self._narration))

    def _with_advice(self, response: Response) -> Response:
        """A warning about a new name, a reminder of water, or a last word on a game against the computer."""
        if not isinstance(entry := response.change, Entry):
            return response
        if Ended() in entry.events and self.table.computers:
            return replace(response, said=sentences(response.said, self._narration.farewell(events_of(self.history))))
        joined = [each.player for each in entry.actions if isinstance(each, Join)]
        new_names = [*joined, *(each.name for each in entry.actions if isinstance(each, Rename))]
        table, adviser, narration = self.table, self._adviser, self._narration
        warnings = (adviser.name_warning(name, table.seats.names, self.context(), narration) for name in new_names)
        water = adviser.water(table, self._manners.water_minutes, narration)
        return replace(response, said=sentences(response.said, *warnings, water))

    def _reply(self, heard: str, response: Response) -> Reply:
        said, change = response.said, response.change
        if change and self._manners.teaching:
            said = self._adviser.with_lessons(said, self.table.game, self._narration)
        if said:
            self._asking, self._asked_again = response.asks, False
            self._replied_at, self._typed_at = self._now, self._house.clock()
        if change:
            self._changed_at = self._now
            self._missed_a_claim &= isinstance(change, Entry) and not _is_a_move(change)
        aloud = not (self._manners.quiet and isinstance(change, Entry) and _is_routine(change))
        reply = Reply(
            heard, said, self.table, self._manners, change, self.history, aloud=aloud, answers=self._answers()
        )
        self._last = reply if said else self._last
        return reply

    def _answers(self) -> tuple[tuple[str, Meaning], ...]:
        if isinstance(self._asking, Choice):
            return tuple((capitalised(label), meaning) for label, meaning in self._asking.options)
        labelled = ((capitalised(self._narration.in_brief(each)), each) for each in (YES, NO))
        return tuple(labelled) if self._asking else ()


def _likeliest(meaning: Meaning) -> Meaning:
    return meaning.first if isinstance(meaning, Either) else meaning.meaning if isinstance(meaning, Likely) else meaning


def _sounds_like_dice(meaning: Meaning) -> bool:
    if isinstance(meaning, Unclear):
        return meaning.why in (Doubt.CLAIM, Doubt.COUNT, Doubt.FACE)
    return dice_of(_likeliest(meaning)) is not None


def _is_a_move(entry: Entry) -> bool:
    return any(isinstance(action, GameAction) for action in entry.actions)


def _is_routine(entry: Entry) -> bool:
    """Nobody drinks, no computer player has spoken, and nothing is asked but the next claim or roll."""
    asks = not entry.table.playing.is_usual_wait(entry.table.standing.awaiting)
    return (
        _is_a_move(entry) and not asks and not any(isinstance(event, Drinks | ComputerMoved) for event in entry.events)
    )
