"""The referee's side of a game. Live play, replay, typing and taps all feed this one conversation."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from diceref.evening.history import Entry, History
from diceref.evening.likely_moves import likely_step, likely_steps
from diceref.evening.reply import Manners, Milestone, Reply
from diceref.hearing.heard import Heard
from engine.actions import Action, Dice, Join, Rename, Skip, Total
from engine.game import TOTAL_WAITS, Awaiting
from engine.referee import apply
from engine.refusals import Refusal, Why
from engine.table import Table
from lexicon import meanings
from lexicon.context import Context, Dialect
from lexicon.meanings import Adjustment, Correction, Doubt, Either, Meaning, Move, TableTalk, Unclear, dice_of
from lexicon.narration import Narration
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.parser import parse
from lexicon.rulebook import answer
from lexicon.words import listed, words_of

ECHO_SECONDS = 1.5
# After this long, a table has often lifted the cup, drunk and played on without a word.
REVEAL_SECONDS = 15


def _no_confusions(name: str, others: Sequence[str], context: Context) -> list[str]:
    return []


@dataclass(frozen=True)
class House:
    """What stays the same all evening."""

    dialect: Dialect = field(default_factory=Dialect)
    acquaintances: tuple[str, ...] = ()
    """People who have played here before."""
    teach: bool = False
    """Tell first-timers what to say."""
    confusions: Callable[[str, Sequence[str], Context], list[str]] = _no_confusions
    """What a name will be mistaken for, where speech is heard."""
    clock: Callable[[], float] = time.monotonic


class Conversation:
    def __init__(self, history: History, house: House, manners: Manners) -> None:
        self.history = history
        self._house = house
        self._manners = manners
        self._last = Reply("", "", history.table, manners)
        """The latest reply that was not silence."""
        self._asked_again = False
        self._choice: Either | None = None
        self._watered_at = house.clock()
        # On the audio's clock: the end of the latest speech, and of the reply to the latest change.
        self._now = self._changed_at = 0.0

    @property
    def table(self) -> Table:
        return self.history.table

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self._manners.slang, self._house.dialect.wake_word)

    @property
    def _narration(self) -> Narration:
        return Narration.of(self.table, self._narrator)

    def open(self, resumed: bool = False, names_checked: bool = False) -> Reply:
        narrator, names = self._narrator, self.table.seats.names
        strangers = [] if resumed else [name for name in names if name not in self._house.acquaintances]
        warnings = (self._name_warning(name, names[: names.index(name)]) for name in strangers if not names_checked)
        facts = {"game": game_title(self.table.game), "players": listed(names)}
        said = sentences(
            narrator.line("opening", "resumed" if resumed else "new", **facts),
            *warnings,
            self._narration.line("opening", "advice") if strangers and self._house.teach else "",
            self._narration.prompt(),
        )
        return self._reply("", said, Milestone.RESUMED if resumed else Milestone.OPENED)

    def context(self, spoken: bool = True) -> Context:
        table, now, last = self.table, self.table.standing, self.history.last_dice
        counted = last and last.before.standing.awaiting in TOTAL_WAITS
        known = dict.fromkeys((*table.drinks, *self._house.acquaintances))
        return Context(
            table.game,
            now.awaiting,
            table.seats.names,
            spoken,
            self._house.dialect,
            acquaintances=tuple(name for name in known if name not in table.seats.names),
            choosing=self._choice is not None,
            dice=now.dice,
            last_dice=last.before.standing.dice if last and counted else 0,
        )

    def expects(self, meaning: Meaning) -> bool:
        return not isinstance(meaning, Move) or likely_step(self.table, meaning.actions) is not None

    def likely_replies(self) -> list[str]:
        replies = [Narration.of(table, self._narrator).tell(events) for table, events in likely_steps(self.table)]
        return list(dict.fromkeys([*replies, self._narrator.ask_again(Unclear())]))

    def finished_speaking(self, at: float) -> None:
        self._now = at
        if self._last.change:
            self._changed_at = at

    def read(self, line: str) -> Reply:
        """A typed or scripted line."""
        own_voice = words_of(line) == words_of(self._last.said)
        return self.understand(line, TableTalk() if own_voice else parse(line, self.context(spoken=False)))

    def hear(self, heard: Heard) -> Reply:
        self._now = heard.end
        meaning, waited = heard.meaning, heard.start - self._changed_at
        if waited <= ECHO_SECONDS and self._repeats_last_dice(meaning):
            return self._reply(heard.text, "")
        if self.table.standing.awaiting is Awaiting.REVEAL and waited > REVEAL_SECONDS:
            late = meaning.first if isinstance(meaning, Either) and dice_of(meaning.first) else meaning
            if isinstance(late, Move) and (dice := dice_of(late)):
                if late is not meaning:
                    return self.understand(heard.text, Unclear())
                asking = self._narration.line("talk", "reveal_or_claim", dice=dice)
                return self._offer(heard.text, asking, Either(late, Move((Skip(), *late.actions))))
        reply = self.understand(heard.text, meaning)
        match reply.change:
            case Entry(actions=(Join(player),)) if player not in self._house.acquaintances:
                self._last = reply = replace(reply, said=sentences(reply.said, self._narrator.line("talk", "spell_it")))
        return reply

    def _repeats_last_dice(self, meaning: Meaning) -> bool:
        last = self.history.last_dice
        if not last or last.since:
            return False
        match meaning, last.dice:
            case Either(first), _:
                return self._repeats_last_dice(first)
            case ((Unclear(Doubt.TOTAL, number) | Move((Total(number),))), Dice(roll)) if len(roll) == 2:
                # The table shouts "seven!". After doubles, though, a number may be a die.
                return number == sum(roll) and self.table.standing.awaiting is Awaiting.ROLL
        return meaning == Move((last.dice,))

    def understand(self, heard: str, meaning: Meaning) -> Reply:
        narrator = self._narrator
        match meaning:
            case Move(actions, addressed):
                return self._play(heard, actions, addressed)
            case Correction():
                return self._correct(heard, meaning)
            case meanings.Undo():
                if not self.history.entries:
                    return self._reply(heard, narrator.line("talk", "nothing_to_undo"))
                self.history.undo()
                said = sentences(narrator.line("talk", "undone"), self._narration.prompt())
                return self._reply(heard, said, Milestone.UNDONE)
            case meanings.Question(text):
                return self._reply(heard, answer(text, self.table, narrator, self._house.dialect, self._last.said).text)
            case Either() if not self._is_silent(meaning.first):
                first, second = map(self._narration.in_brief, (meaning.first, meaning.second))
                if not first or not second or first == second:
                    return self.understand(heard, Unclear())
                return self._offer(heard, narrator.line("talk", "either", first=first, second=second), meaning)
            case Unclear() if not self.table.paused:
                reply = self._reply(heard, narrator.ask_again(meaning))
                self._asked_again = True
                return reply
            case meanings.Choose(which) if self._choice:
                return self.understand(heard, (self._choice.first, self._choice.second)[which])
            case meanings.Respell(name):
                player = self.table.last_named or max(self.table.seats.order)
                return self._play(heard, (Rename(self.table.seats.name(player), name),), addressed=True)
            case meanings.Adjust(Adjustment.SLANG | Adjustment.NUMBERS as manner):
                self._manners = replace(self._manners, slang=manner is Adjustment.SLANG)
                return self._reply(heard, narrator.line("talk", manner))
            case meanings.Adjust(manner):
                return replace(self._reply(heard, narrator.line("talk", "adjusted")), adjust=manner)
            case meanings.RemindOfWater(minutes):
                self._manners, self._watered_at = replace(self._manners, water_minutes=minutes), self._house.clock()
                return self._reply(
                    heard, narrator.line("talk", "water_on" if minutes else "water_off", minutes=minutes or 0)
                )
        return self._reply(heard, "")

    def _is_silent(self, meaning: Meaning) -> bool:
        """An echo is not worth a question, however badly it was heard."""
        try:
            if isinstance(meaning, Move):
                apply(self.table, meaning.actions[0])
        except Refusal as refusal:
            return refusal.why is Why.ECHO
        return False

    def _offer(self, heard: str, asking: str, choice: Either) -> Reply:
        reply = self._reply(heard, asking)
        self._choice, self._asked_again = choice, True
        return reply

    def _play(self, heard: str, actions: tuple[Action, ...], addressed: bool) -> Reply:
        try:
            entry = self.history.play(heard, actions)
        except Refusal as refusal:
            said = self._narration.refuse(refusal)
            return self._reply(heard, said or (self._narration.prompt() if addressed else ""))
        said = self._narration.tell(entry.events)
        match actions[0]:
            case Join(player) | Rename(name=player):
                said = sentences(said, self._name_warning(player, entry.table.seats.names))
        return self._reply(heard, sentences(said, self._water()), entry)

    def _correct(self, heard: str, correction: Correction) -> Reply:
        last, narrator = self.history.last_dice, self._narrator
        if not last or (correction.repeating and self._asked_again) or last.before.game != self.table.game:
            return self._play(heard, (correction.action,), addressed=False)
        if last.called:
            return self._reply(heard, sentences(narrator.line("talk", "called_since"), self._narration.prompt()))
        try:
            entry = self.history.correct(heard, last, correction.action)
        except Refusal as refusal:
            if refusal.why is Why.WRONG_DICE:
                # They are not the kind of dice that came last, so they are the ones that are due now.
                return self._play(heard, (correction.action,), addressed=False)
            return self._reply(heard, self._narration.refuse(refusal))
        said = sentences(narrator.line("talk", "corrected"), self._narration.tell(entry.events))
        return self._reply(heard, said, entry)

    def _name_warning(self, player: str, others: Sequence[str]) -> str:
        alike = self._house.confusions(player, [name for name in others if name != player], self.context())
        return self._narrator.line("talk", "sounds_like", player=player, others=listed(alike[:2])) if alike else ""

    def _water(self) -> str:
        minutes, now = self._manners.water_minutes, self._house.clock()
        between_turns = self.table.standing.awaiting in (Awaiting.CLAIM, Awaiting.ROLL)
        if not minutes or not between_turns or now - self._watered_at < minutes * 60:
            return ""
        self._watered_at = now
        return self._narrator.line("talk", "water")

    def _reply(self, heard: str, said: str, change: Entry | Milestone | None = None) -> Reply:
        reply = Reply(heard, said, self.table, self._manners, change, self.history)
        if said:
            self._last, self._choice, self._asked_again = reply, None, False
        if change:
            self._changed_at = self._now
        return reply
