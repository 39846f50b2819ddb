"""Carries the evening from the referee's thread to the pages, and their taps back.

News is kept by topic, and a page is sent only the latest of each. So nothing queues up behind a slow page, and one
that has been asleep catches up in one message.
"""

import asyncio
import json
import queue
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from diceref.evening.evening import Evening, View
from diceref.evening.reply import Reply
from diceref.views.screen.remote import Control, controls_for
from diceref.views.screen.scene import RECENT_ENTRIES, Moment, scene_of, subtitles_of
from diceref.views.screen.sheets import evening_of, rules_of
from engine.table import Table
from lexicon.narrator import Narrator

LEVEL_SECONDS = 0.1
HEARTBEAT_SECONDS = 4
SUMMARY_SECONDS = 2
NOTICE_SECONDS = 15
PARTING_SECONDS = 0.02
# More than this are not coming from fingers, and would keep the referee from listening.
MOST_WAITING_TAPS = 8


class Follower:
    """One page's place in the news."""

    def __init__(self, news: dict[str, str]) -> None:
        self._news = news
        self._told: dict[str, str] = {}
        self.behind = asyncio.Event()

    async def tell(self, send: Callable[[str], Awaitable[None]]) -> None:
        """With no news it sends an empty message now and then, so that the page can tell quiet from cut off."""
        while True:
            self.behind.clear()
            fresh = {topic: text for topic, text in self._news.items() if self._told.get(topic) is not text}
            self._told |= fresh
            await send("{" + ",".join(f'"{topic}":{text}' for topic, text in fresh.items()) + "}")
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.behind.wait()


class Broadcast(View):
    def __init__(self, evening: Evening, for_phones: bool) -> None:
        self._evening = evening
        self._loop: asyncio.AbstractEventLoop
        self._news = {"phones": json.dumps(for_phones)}
        self._followers: set[Follower] = set()
        self._moment: Moment | None = None
        self._offered: tuple[int, Sequence[Control]] = (0, ())
        self._moved, self._evening_wanted, self._closing = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._rules_for: object = None
        self._level_at = 0.0
        self._notice_expiry: asyncio.TimerHandle | None = None

    # On the referee's thread, where nothing is done but to hand over.

    def show(self, reply: Reply) -> None:
        conversation = self._evening.conversation
        recent = tuple(conversation.history.entries[-RECENT_ENTRIES:]) if conversation else ()
        said = reply.said or (self._moment.said if self._moment else "")
        self._moment = Moment(reply, self._evening.revision, recent, said, self._evening.context().dialect.wake_word)
        self._loop.call_soon_threadsafe(self._moved.set)

    def notice(self, text: str) -> None:
        self._loop.call_soon_threadsafe(self._post_notice, text)

    def level(self, level: float, listening: bool) -> None:
        if (now := time.monotonic()) - self._level_at >= LEVEL_SECONDS:
            self._level_at = now
            microphone = {"level": round(float(level), 1), "listening": bool(listening)}
            self._loop.call_soon_threadsafe(self._publish, "microphone", microphone)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)

    # On the server's thread.

    async def run(self, on_ready: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        on_ready()
        jobs = asyncio.gather(self._keep_scene(), self._keep_evening())
        await self._closing.wait()
        jobs.cancel()
        await asyncio.gather(jobs, return_exceptions=True)
        # Pages outlast the server, so leave them with all that they may still be asked to show.
        if self.pages:
            self._publish_scene()
            await self._publish_evening()
            self._publish("closed", True)
            await asyncio.sleep(PARTING_SECONDS)

    @property
    def pages(self) -> int:
        return len(self._followers)

    @contextmanager
    def following(self) -> Iterator[Follower]:
        follower = Follower(self._news)
        self._followers.add(follower)
        try:
            yield follower
        finally:
            self._followers.remove(follower)

    def tap(self, name: str, values: Sequence[object], seen: int) -> None:
        """A page names a control that was offered. What that means is decided here."""
        revision, controls = self._offered
        control = next((each for each in controls if each.name == name), None)
        tap = control.tap(values, seen) if control else None
        if tap and tap.seen in (None, revision) and self._evening.inbox.qsize() < MOST_WAITING_TAPS:
            with suppress(queue.Full):
                self._evening.inbox.put_nowait(tap)

    def want_evening(self) -> None:
        self._evening_wanted.set()

    def _post_notice(self, text: str) -> None:
        if self._notice_expiry:
            self._notice_expiry.cancel()
        self._publish("notice", text)
        self._notice_expiry = self._loop.call_later(NOTICE_SECONDS, self._publish, "notice", "")

    async def _keep_scene(self) -> None:
        while await self._moved.wait():
            self._moved.clear()
            self._publish_scene()

    def _publish_scene(self) -> None:
        if moment := self._moment:
            controls = controls_for(moment)
            self._offered = moment.revision, controls
            self._publish("scene", scene_of(moment) | {"controls": [control.as_json() for control in controls]})
            self._publish("subtitles", subtitles_of(moment))
            if isinstance(table := moment.reply.table, Table):
                self._publish_rules(table, moment.narrator)

    def _publish_rules(self, table: Table, narrator: Narrator) -> None:
        # The sheet takes longer to write than all the rest, and seldom changes.
        if (terms := (table.game, table.house_rules, table.stakes, narrator)) != self._rules_for:
            self._rules_for = terms
            self._publish("rules", rules_of(table, narrator))

    async def _keep_evening(self) -> None:
        """The summary reads the whole evening, so it is made only when a page asks, and not often."""
        while await self._evening_wanted.wait():
            self._evening_wanted.clear()
            await self._publish_evening()
            await asyncio.sleep(SUMMARY_SECONDS)

    async def _publish_evening(self) -> None:
        if conversation := self._evening.conversation:
            history = replace(conversation.history, entries=conversation.history.entries[:])
            self._publish("evening", await asyncio.to_thread(evening_of, history))

    def _publish(self, topic: str, value: object) -> None:
        if (text := json.dumps(value)) != self._news.get(topic):
            self._news[topic] = text
            for follower in self._followers:
                follower.behind.set()
