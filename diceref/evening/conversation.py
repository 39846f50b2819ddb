"""The referee's side of a game. Live play, replay, typing and taps all feed this one conversation."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

from diceref.evening.advice import Adviser
from diceref.evening.answers import Answers
from diceref.evening.countdown import Countdown
from diceref.evening.history import Entry, History, chooser
from diceref.evening.honours import honours
from diceref.evening.house import House
from diceref.evening.likely_moves import likely_steps
from diceref.evening.moves import Moves, is_an_echo, is_large, out_of_turn, refusal_of
from diceref.evening.questions import LAPSE_SECONDS, LAPSE_UTTERANCES, MOST_ASKINGS, NO, YES, OpenQuestion, Option
from diceref.evening.reply import Manners, Milestone, Reply, Voice
from diceref.evening.responses import SILENCE, Response
from diceref.evening.rulings import Rulings
from diceref.evening.speakers import as_their_line, as_their_move, as_their_request
from diceref.following.accounts import Account
from diceref.following.evidence import Evidence, is_unknown
from diceref.following.follower import MOST_ACCOUNTS, Follower
from diceref.hearing.heard import Heard
from diceref.understanding import heard_evidence, is_about_a_move, parse, typed_evidence
from engine.actions import End, GameAction, Join, LastRound, Rename
from engine.events import ComputerMoved, Drinks, Ended, Event
from engine.game import TOTAL_WAITS, Awaiting
from engine.seats import Player
from engine.table import Table, as_spoken
from lexicon import meanings
from lexicon.context import Context
from lexicon.meanings import Adjustment, Correction, Doubt, Either, Likely, Meaning, Move, TableTalk, Unclear
from lexicon.names import split_speaker
from lexicon.narration import Narration
from lexicon.narrator import Narrator, sentences
from lexicon.rulebook.facts import facts_for
from lexicon.words import NOT_MADE_OUT, words_of

ASKED = meanings.Question | meanings.LookBack


class Conversation:
    def __init__(self, history: History, house: House, manners: Manners, most_accounts: int = MOST_ACCOUNTS) -> None:
        self.history = history
        self._house = house
        self._manners = manners
        self._follower = Follower(history.table, most_accounts)
        self._adviser = Adviser(house)
        self._countdown = Countdown(history.table, house.clock)
        self._answers = Answers(history, house)
        self._last = Reply("", "", history.table, manners)
        """The latest reply that was not silence."""
        self._question: OpenQuestion | None = None
        self._askings = Counter[str]()
        """How often each thing has been asked since the game last changed."""
        self._unanswered = 0
        """Utterances since the latest reply."""
        self._lately: deque[tuple[Reply, Meaning, Evidence | None]] = deque(maxlen=LAPSE_UTTERANCES)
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
        narration, table = self._narration, self.table
        said = sentences(
            narration.line("opening", "resumed" if resumed else "new", game=table.game, players=table.seats.names),
            "" if resumed else self._adviser.welcome(narration, self.context(), names_checked, self._manners.teaching),
            "" if resumed else facts_for(table.game, table.house_rules, table.stakes, self._narrator).warning(),
            narration.tell(begun),
        )
        return self._reply("", Response(said, Milestone.RESUMED if resumed else Milestone.OPENED))

    def context(self, spoken: bool = True) -> Context:
        table, now, last = self.table, self.table.standing, self.history.last_dice
        seats = table.seats
        counted = last and last.before.standing.awaiting in TOTAL_WAITS
        known = dict.fromkeys((*table.seats.everyone, *self._answers.acquaintances))
        return Context(
            table.game,
            now.awaiting,
            table.seats.names,
            spoken,
            self._house.dialect,
            acquaintances=tuple(name for name in known if name not in table.seats.names),
            nicknames=tuple((each, seats.name(player)) for each, player in seats.nicknames if player in seats.order),
            choosing=bool(self._question and not self._question.is_yes_or_no),
            checking=bool(self._question and self._question.is_yes_or_no),
            asking=now.about or "",
            dice=now.dice,
            last_dice=last.before.standing.dice if last and counted else 0,
        )

    def likely_replies(self) -> list[str]:
        replies = [Narration.of(table, self._narrator).tell(events) for table, events in likely_steps(self.table)]
        return list(dict.fromkeys([*replies, self._narrator.ask_again(Unclear())]))

    def finished_speaking(self, at: float) -> None:
        self._now = self._replied_at = at
        if self._last.change:
            self._changed_at = at

    def interpret(self, line: str) -> Meaning:
        """A typed or scripted line."""
        _, words = split_speaker(line)
        return TableTalk() if self._is_own_voice(words) else parse(words, self.context(spoken=False))

    def read(self, line: str, by: str | None = None, private: bool = False) -> Reply:
        """`by` is the player whose own phone it came from. A private question leaves the table's talk as it was."""
        label, words = split_speaker(line)
        speaker = next((name for name in self.table.seats.names if label and as_spoken(name) == as_spoken(label)), None)
        meaning = self._unless_too_late(self.interpret(line), self._house.clock() - self._typed_at)
        if by or (private and isinstance(meaning, ASKED)):
            own = as_their_line(by, words, meaning, self.context(spoken=False)) if by else meaning
            reply = self._from_a_phone(words, own, by, private)
        else:
            text, voices = "" if self._is_own_voice(words) else words, {speaker: 1.0} if label else {}
            reply = self._answer(words, meaning, typed_evidence(text, self.context(spoken=False), voices))
        is_ignored = meaning == TableTalk() and words_of(words) and not (reply.said or label)
        return replace(reply, hint=self._narration.line("talk", "hint")) if is_ignored else reply

    def understand(self, heard: str, meaning: Meaning, by: str | None = None, private: bool = False) -> Reply:
        """A tap, or words whose meaning is certain. A move is made in the game as it was announced."""
        if isinstance(meaning, Move):
            self._question = None  # It has buttons of its own.
        return self._from_a_phone(heard, meaning, by, private)

    def call_time(self) -> Reply | None:
        """The last round, once the minutes have run out and nothing in particular is being asked."""
        table = self.table
        if not (self._countdown.has_run_out and table.in_play and table.playing.is_usual_wait(table.standing.awaiting)):
            return None
        response = self._carry_out("", Move((LastRound(),)))
        return self._reply(
            "", replace(response, said=sentences(self._narrator.line("talk", "time_is_up"), response.said))
        )

    def already_counted(self, line: str) -> Reply:
        return self._reply(line, Response(self._narration.line("talk", "already_counted"), asks=self._question))

    def hear(self, heard: Heard) -> Reply:
        self._now = heard.end
        meaning = self._unless_too_late(heard.meaning, heard.start - self._replied_at)
        is_answer = self._question and self._question.chosen_by(meaning)
        meaning = Likely(meaning) if is_large(self.table, meaning) and not is_answer else meaning
        waited = heard.start - self._changed_at
        context = self.context()
        voices = {} if _is_nobodys_answer(meaning, heard, context) else heard.voices
        evidence = heard_evidence(heard.text, meaning, heard.readings, context, voices, waited)
        reply = self._answer(heard.text, meaning, evidence)
        match reply.change:
            case Entry(actions=(*_, Join(player))) if player not in self._house.acquaintances:
                self._last = reply = replace(reply, said=sentences(reply.said, self._narrator.line("talk", "spell_it")))
        return reply

    def _from_a_phone(self, heard: str, meaning: Meaning, by: str | None, private: bool) -> Reply:
        if private and isinstance(meaning, ASKED):
            said = self._answers.to(meaning, self._narrator, self._last.said)
            return Reply(heard, said, self.table, self._manners, history=self.history, question=self._question)
        return self._answer(heard, as_their_move(by, meaning, self.table.standing.awaiting) if by else meaning, by=by)

    def _is_own_voice(self, words: str) -> bool:
        return words_of(words) == words_of(self._last.said) and not self._question

    def _unless_too_late(self, meaning: Meaning, seconds: float) -> Meaning:
        """Every question lapses. One that the game itself is waiting on is asked again before a yes counts."""
        if seconds <= LAPSE_SECONDS and self._unanswered < LAPSE_UTTERANCES:
            return meaning
        self._question = None
        if meaning == YES and self.table.standing.awaiting is Awaiting.CONFIRM:
            return meaning if isinstance(meaning, Move) and meaning.addressed else Likely(YES)
        is_an_answer = meaning == NO and self.table.standing.awaiting is not Awaiting.CONFIRM
        return TableTalk() if is_an_answer or meaning == YES or isinstance(meaning, meanings.Choose) else meaning

    def _answer(self, heard: str, meaning: Meaning, evidence: Evidence | None = None, by: str | None = None) -> Reply:
        speaker = evidence.speaker if evidence else None
        meant = as_their_request(speaker, heard, meaning, self.context(spoken=False)) if speaker else meaning
        if isinstance(meant, meanings.Adjust) and not self._manners.adjusted(meant.to):
            reply = replace(self._reply(heard, Response(self._narrator.line("talk", "adjusted"))), adjust=meant.to)
        elif isinstance(meant, meanings.Spoke):
            reply = self._reply(heard, self._hear_as_from(meant.player))
        else:
            if isinstance(meant, meanings.Undo):
                meant = meanings.Undo(by or speaker)
            response = self._with_advice(self._response_to(heard, meant, evidence))
            if isinstance(entry := response.change, Entry) and by and {*map(chooser, entry.actions)} == {by}:
                response = replace(response, change=self.history.mark_as_chosen(entry.actions[0]))
            reply = self._reply(heard, response)
        self._lately.append((reply := replace(reply, speaker=speaker), meaning, evidence))
        return reply

    def _response_to(self, heard: str, meaning: Meaning, evidence: Evidence | None) -> Response:
        question, rulings = self._question, Rulings(self.history, self._follower, self._narrator, heard)
        if question and (option := question.chosen_by(meaning)) and not self._plays_on(question, evidence):
            return self._take_answer(question, option, rulings)
        if not (evidence and self._is_for_the_follower(meaning, evidence)):
            return self._carry_out(heard, meaning)
        if _is_nobodys_talk(heard, meaning, evidence):
            return SILENCE
        is_an_attempt = self._follower.is_the_players_attempt(evidence)
        response = rulings.carry_out(self._follower.hear(evidence))
        if response == SILENCE and is_an_attempt:
            response = self._on_a_failed_attempt(heard, meaning)
        return self._unless_asked_enough(response)

    def _hear_as_from(self, name: str) -> Response:
        """The words that were last answered were this player's, and what they did is done again.

        If the player is being waited for, it is more likely that their move has just been taken for talk.
        """
        is_awaited = name == self._follower.announced.position.turn
        answered = (
            each.said and not (is_awaited and is_about_a_move(meant)) for each, meant, _ in reversed(self._lately)
        )
        back = next((back for back, is_it in enumerate(answered, 1) if is_it), 1)
        if not self._lately or not (evidence := self._lately[-back][2]):
            return Response(self._narration.line("talk", "nobody_spoke"))
        (reply, meaning, _), history, before = self._lately[-back], self.history, self.table
        noted, voice = (
            self._narration.line("talk", "whose_voice", player=name),
            Voice(before.seats.find_seated(name), back),
        )
        if reply.speaker == name or (reply.change and not isinstance(reply.change, Entry)):
            return Response(noted, voice=voice)
        undone = history.entries.pop() if reply.change else None
        self._follower.restart(self.table)
        self._question, meaning = None, as_their_request(name, reply.heard, meaning, self.context(spoken=False))
        again = self._response_to(reply.heard, meaning, replace(evidence, voices={name: 1}))
        change, said = again.change, again.said
        if undone and isinstance(change, Entry):
            history.entries[-1] = undone
            change = history.play(reply.heard, change.actions, late=True, instead_of=1)
            said = self._narration.tell(change.events, repairs=before)
        elif undone:
            change, said = Milestone.UNDONE, said or self._narration.tell((), repairs=before)
        return replace(again, said=sentences(noted, said), change=change, voice=voice)

    def _plays_on(self, question: OpenQuestion, evidence: Evidence | None) -> bool:
        """A "yeah" from the player who would be next is their own move."""
        turns = {each.position.turn for each in question.accounts} - {self._follower.announced.position.turn}
        return question.is_yes_or_no and bool(evidence and evidence.speaker in turns)

    def _take_answer(self, question: OpenQuestion, option: Option, rulings: Rulings) -> Response:
        if isinstance(option.outcome, Account):
            return rulings.announce(option.outcome, is_certain=True)
        if option.outcome:
            return self._carry_out(rulings.heard, option.outcome)
        self._follower.rule_out(question.accounts)
        return Response(sentences(self._narration.line("talk", "declined"), self._narration.prompt()))

    def _is_for_the_follower(self, meaning: Meaning, evidence: Evidence) -> bool:
        """It takes moves and talk. Requests, questions and repairs are carried out as they are."""
        if not self.table.in_play or meaning in (Likely(YES), Likely(NO)):
            return False
        match meaning:
            case Correction(action, outright=outright) | Likely(Correction(action, outright=outright)):
                last, now = self.history.last_dice, self._follower.announced
                is_next_move = evidence.speaker == now.position.turn != now.recent.voice and not outright
                return bool(evidence.speakers) and (not last or last.called or last.dice == action or is_next_move)
        return is_about_a_move(meaning)

    def _on_a_failed_attempt(self, heard: str, meaning: Meaning) -> Response:
        """The follower made nothing of it. If it could never have been a move, the player is told why."""
        if isinstance(meaning, Move) and not (
            out_of_turn(self.table, meaning) or refusal_of(self.table, meaning.actions)
        ):
            return SILENCE
        if (
            isinstance(meaning, Likely)
            and isinstance(meaning.meaning, Move)
            and out_of_turn(self.table, meaning.meaning)
        ):
            return self._carry_out(heard, meaning)
        return self._carry_out(heard, meaning) if isinstance(meaning, Move | Unclear | Either) else SILENCE

    def _unless_asked_enough(self, response: Response) -> Response:
        if response.change or not response.said:
            return response
        self._askings[response.said] += 1
        return response if self._askings[response.said] <= MOST_ASKINGS else SILENCE

    def _carry_out(self, heard: str, meaning: Meaning) -> Response:
        response = self._respond(Moves(self.history, self._narrator, heard), meaning)
        if isinstance(entry := response.change, Entry):
            self._follower.restart(self.table, () if entry.corrects or entry.inserted else entry.actions)
        elif response.change:
            self._follower.restart(self.table)
        return response

    def _respond(self, moves: Moves, meaning: Meaning) -> Response:
        narration = self._narration
        match meaning:
            case Move():
                return moves.play(meaning)
            case Likely(Move((End(),)) as move) if not self.table.ending:
                return moves.play(move)  # The table asks first anyway.
            case Likely(likely) if likely in (YES, NO):
                again = Response.asking(self._question) if self._question else Response(narration.prompt())
                is_due = self._question or self.table.standing.awaiting is Awaiting.CONFIRM
                return self._unless_asked_enough(again) if is_due else SILENCE
            case Likely(likely):
                return self._check(likely)
            case Correction(action, repeating):
                # What the referee has just asked about was never played, so there is nothing to replace.
                is_an_answer = (repeating and self._askings) or (self._question and self._question.accounts)
                return moves.play(Move((action,))) if is_an_answer else moves.correct(meaning)
            case meanings.Missed(move):
                return moves.insert(move)
            case meanings.Undo(by):
                everyone = self.table.seats.everyone
                return moves.undo(Player(everyone.index(by) + 1) if by in everyone else None)
            case meanings.Question() | meanings.LookBack():
                return Response(self._answers.to(meaning, self._narrator, self._last.said))
            case meanings.Forget():
                return self._answers.forget(meaning, self._narrator)
            case meanings.SuggestedRule() if making := self._answers.suggested_move:
                return moves.play(making)
            case meanings.SuggestedRule() | meanings.Retracted():
                key = "declined" if meaning == meanings.Retracted() else "no_suggestion"
                return Response(sentences(narration.line("talk", key), narration.prompt()))
            case Either(first, _) if not (self.table.paused or is_an_echo(self.table, first)):
                return Response(self._narrator.ask_again(Unclear()))
            case Unclear() if not self.table.paused or meaning.why in (Doubt.REQUEST, Doubt.WHO):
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

    def _check(self, likely: Meaning) -> Response:
        """A move that could not be made now was more likely table talk."""
        if isinstance(likely, Move) and not out_of_turn(self.table, likely) and refusal_of(self.table, likely.actions):
            return SILENCE
        if self.table.paused and not is_large(self.table, likely):
            return SILENCE
        if not (text := self._narration.check(likely)):
            return Response(self._narrator.ask_again(Unclear()))
        return Response.asking(OpenQuestion.yes_or_no(text, likely, likely))

    def _adjust(self, to: Adjustment) -> Response:
        self._manners = self._manners.adjusted(to) or self._manners
        if to is not Adjustment.TEACH:
            return Response(self._narration.line("talk", to))
        self._adviser.restart_lessons()
        return Response(self._adviser.with_lessons(self._narration.prompt(), self.table.game, self._narration))

    def _with_advice(self, response: Response) -> Response:
        if not isinstance(entry := response.change, Entry):
            return response
        if Ended() in entry.events:
            more = sentences(*(honour.sentence for honour in honours(self.history)))
        else:
            more = self._adviser.after(entry, self._narration, self.context, self._manners.water_minutes)
        return replace(response, said=sentences(response.said, more))

    def _reply(self, heard: str, response: Response) -> Reply:
        said, change = response.said, response.change
        if change and self._manners.teaching:
            said = self._adviser.with_lessons(said, self.table.game, self._narration)
        self._unanswered += 1
        if said:
            self._question, self._unanswered = response.asks, 0
            self._replied_at, self._typed_at = self._now, self._house.clock()
        if change:
            self._changed_at = self._now
            self._askings.clear()
            self._countdown.follow(self.table, change)
        aloud = not (self._manners.quiet and isinstance(change, Entry) and _is_routine(change) and not response.asks)
        reply = Reply(
            heard,
            said,
            self.table,
            self._manners,
            change,
            self.history,
            aloud=aloud,
            question=self._question,
            voice=response.voice,
            redone=response.redone,
        )
        self._last = reply if said else self._last
        return reply


def _is_nobodys_talk(heard: str, meaning: Meaning, evidence: Evidence) -> bool:
    """Talk is a move only for who said it, so its voice must be known. No words at all are more likely the music."""
    if heard == NOT_MADE_OUT and evidence.voices and not evidence.speaker:
        return True
    return meaning == TableTalk() and evidence.waited is not None and is_unknown(evidence.voices)


def _is_nobodys_answer(meaning: Meaning, heard: Heard, context: Context) -> bool:
    """An unknown voice cannot bear out a doubtful answer. In a roll-off, though, every voice is still new."""
    is_asked = not context.is_usual_wait and context.awaiting is not Awaiting.ROLL_OFF
    return is_asked and is_unknown(heard.voices) and not isinstance(meaning, Move | TableTalk)


def _is_a_move(entry: Entry) -> bool:
    return any(isinstance(action, GameAction) for action in entry.actions)


def _is_routine(entry: Entry) -> bool:
    """Nobody drinks, no computer player has spoken, nothing is late, and only the next claim or roll is asked."""
    asks = entry.late or not entry.table.playing.is_usual_wait(entry.table.standing.awaiting)
    return (
        _is_a_move(entry) and not asks and not any(isinstance(event, Drinks | ComputerMoved) for event in entry.events)
    )
