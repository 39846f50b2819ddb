"""Where an evening happens: one conversation, the views that show it, and the inbox that typing and taps arrive in."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from diceref.evening.conversation import Conversation
from diceref.evening.history import Entry, chooser
from diceref.evening.house import House
from diceref.evening.reply import Gathering, Reply
from diceref.evening.setup import Setup
from diceref.hearing.heard import Heard
from engine.actions import Action
from engine.seats import Player
from engine.table import Table
from lexicon.context import Context
from lexicon.meanings import Meaning, actions_of

if TYPE_CHECKING:
    from diceref.evening.voices import Voices

INBOX_SIZE = 256
# Far enough back for a line that somebody was typing while others played on.
RECENT_MOVES = 20


class View:
    """Something that follows the evening. It is called on the referee's own thread, so it must not block."""

    def show(self, reply: Reply) -> None:
        """Every utterance comes here before its reply is spoken, ignored ones too."""

    def notice(self, text: str) -> None:
        """News that is no part of the game, such as a lost microphone."""

    def microphone_fault(self, text: str) -> None:
        """A notice that holds until the microphone works again, when the text is empty."""

    def level(self, level: float, listening: bool) -> None:
        """The microphone's level from 0 to 1, many times a second."""


@dataclass(frozen=True)
class Tap:
    label: str
    meaning: Meaning | None
    """None if the label is to be read as a typed line."""
    seen: int | None = None
    """The revision that the player was looking at. A tap on an older one is somebody else's move over again, and
    so is a typed line if that very move has been made since."""
    by: int | None = None
    """The player whose own phone it came from."""
    answer: Callable[[Reply | None], None] = lambda reply: None
    """Given the reply to this very tap, or None if it was dropped."""
    sits_down: bool = False
    """Somebody takes a seat from their own phone."""
    private: bool = False
    """If it changes nothing, the reply is for that phone alone."""


class Evening:
    def __init__(self, setup: Setup, views: Sequence[View] = ()) -> None:
        self.views = list(views)
        self.inbox: queue.Queue[str | Tap | None] = queue.Queue(INBOX_SIZE)
        """Typed lines and taps, from any thread. None marks the end of typing."""
        self.revision = 0
        """Counts the changes to the table, and the questions."""
        self.typing_ended = False
        self.voices: Voices | None = None
        """Set by whoever listens, unless the table does not want to be known by its voices."""
        self._setup = setup
        self._recent: deque[tuple[int, tuple[Action, ...]]] = deque(maxlen=RECENT_MOVES)
        self._question: object = None
        self._latest: Reply | None = None

    @property
    def conversation(self) -> Conversation | None:
        return self._setup.conversation

    @property
    def house(self) -> House:
        return self._setup.house

    @property
    def table(self) -> Table:
        assert self.conversation, "the table is still being set up"
        return self.conversation.table

    @property
    def over(self) -> bool:
        return self.conversation is not None and self.conversation.table.over

    def open(self) -> Reply:
        """An evening that is open already gives its latest reply again, and tells no view."""
        return self._latest or self._publish(self._setup.open())

    def hear(self, heard: Heard) -> Reply:
        if self.voices and self.conversation:
            heard = self.voices.recognise(heard, self.table)
        reply = (self.conversation or self._setup).hear(heard)
        return self._publish(replace(reply, span=(heard.start - heard.take_began, heard.end - heard.take_began)))

    def read(self, line: str) -> Reply:
        return self._publish((self.conversation or self._setup).read(line))

    def take(self, timeout: float = 0) -> Reply | None:
        """Deal with the next typed line or tap, if one comes in time, or else with the clock."""
        try:
            message = self.inbox.get(timeout=timeout)
        except queue.Empty:
            reply = self.conversation and self.conversation.call_time()
            return self._publish(reply) if reply else None
        match message:
            case None:
                self.typing_ended = True
            case str(line):
                return self.read(line)
            case Tap():
                message.answer(reply := self.tap(message))
                return reply
        return None

    def tap(self, tap: Tap) -> Reply | None:
        if tap.meaning and tap.seen not in (None, self.revision):
            return None
        reply, latest = self._reply_to(tap), self._latest
        is_news = reply.change or reply.adjust or reply.question not in (None, self._question)
        if tap.private and latest and not is_news and (reply.table, reply.manners) == (latest.table, latest.manners):
            reply = replace(reply, private=True, aloud=False)
        return self._publish(reply)

    def _reply_to(self, tap: Tap) -> Reply:
        if not (conversation := self.conversation):
            return self._setup.understand(tap.label, tap.meaning) if tap.meaning else self._setup.read(tap.label)
        table = conversation.table
        by = table.seats.name(Player(tap.by)) if tap.by and tap.by in table.totals else None
        if tap.meaning:
            by = chooser(actions_of(tap.meaning)[0]) if tap.sits_down else by
            return conversation.understand(tap.label, tap.meaning, by, tap.private)
        if tap.seen is not None:
            done_since = [actions for revision, actions in self._recent if revision > tap.seen]
            if actions_of(conversation.interpret(tap.label)) in done_since:
                return conversation.already_counted(tap.label)
        return conversation.read(tap.label, by, tap.private)

    def accept_typing(self, lines: Iterable[str]) -> None:
        def type_in() -> None:
            for line in lines:
                self.inbox.put(line)
            self.inbox.put(None)

        threading.Thread(target=type_in, name="keyboard", daemon=True).start()

    def context(self) -> Context:
        return (self.conversation or self._setup).context()

    def likely_replies(self) -> list[str]:
        return self.conversation.likely_replies() if self.conversation else []

    def finished_speaking(self, at: float) -> None:
        if self.conversation:
            self.conversation.finished_speaking(at)

    def notice(self, text: str) -> None:
        for view in self.views:
            view.notice(text)

    def microphone_fault(self, text: str) -> None:
        for view in self.views:
            view.microphone_fault(text)

    def level(self, level: float, listening: bool) -> None:
        for view in self.views:
            view.level(level, listening)

    def _publish(self, reply: Reply) -> Reply:
        is_asking = reply.question and reply.question is not self._question
        if reply.change or is_asking or (isinstance(reply.table, Gathering) and reply.said and not reply.private):
            self.revision, self._question = self.revision + 1, reply.question
        if isinstance(reply.change, Entry):
            self._recent.append((self.revision, reply.change.actions))
        self._latest = self._latest if reply.private else reply
        if self.voices:
            self.voices.learn(reply)
        for view in self.views:
            view.show(reply)
        return reply
