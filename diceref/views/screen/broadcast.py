"""Carries the evening from the referee's thread to the pages, and their taps back."""

import asyncio
import json
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from diceref.evening.evening import Evening, Tap, View
from diceref.evening.questions import LAPSE_SECONDS, OpenQuestion
from diceref.evening.reply import Gathering, Reply
from diceref.views.screen.controls import Control, Misfilled
from diceref.views.screen.remote import controls_for
from diceref.views.screen.scene import RECENT_ENTRIES, Moment, scene_of, subtitles_of
from diceref.views.screen.sheets import evening_of, sheets_of
from diceref.views.screen.showing import Showing, Timed, showing_of, steps_in
from diceref.views.screen.subscriber import Outcome, Subscriber
from engine.actions import Join
from engine.seats import Player
from engine.table import Stakes, Table
from lexicon.meanings import LookBack, actions_of

LEVEL_SECONDS = 0.1
SUMMARY_SECONDS = 2
NOTICE_SECONDS = 15
PARTING_SECONDS = 0.02
# More than this are not coming from fingers, and would keep the referee from listening.
MOST_WAITING_TAPS = 8


@dataclass(frozen=True)
class Worked:
    """A page's word that one of its controls was worked."""

    number: int
    control: str
    values: Sequence[object]
    seen: int
    by: Player | None


class Broadcast(View):
    def __init__(self, evening: Evening, for_phones: bool) -> None:
        self._evening = evening
        self._loop: asyncio.AbstractEventLoop
        self._news = {"phones": json.dumps(for_phones)}
        self._subscribers: set[Subscriber] = set()
        self._handed: Showing | None = None
        self._showing: Showing | None = None
        self._steps: Sequence[Timed] = ()
        """What is on the pages now, and then the computer players' moves that are still to be shown."""
        self._next_step: asyncio.TimerHandle | None = None
        self._offered: tuple[int, Sequence[Control]] = (0, ())
        self._moved, self._evening_wanted, self._closing = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._sheets_for: object = None
        self._level_at, self._listening = 0.0, False
        self._notice_expiry: asyncio.TimerHandle | None = None
        self._lapsed: OpenQuestion | None = None
        self._lapse_timer: asyncio.TimerHandle | None = None
        self._said = ""

    # On the referee's thread, where nothing is done but to hand over.

    def show(self, reply: Reply) -> None:
        if reply.private:
            return
        recent = tuple(reply.history.entries[-RECENT_ENTRIES:]) if reply.history else ()
        moment = Moment(reply, self._evening.revision, recent, reply.said or self._said, self._evening.context())
        steps = list(steps_in(moment))
        self._said = steps[-1][0].said
        self._handed = showing_of(moment, self._evening.house.regulars, self._handed)
        self._loop.call_soon_threadsafe(self._take, self._handed, steps)

    def notice(self, text: str) -> None:
        self._loop.call_soon_threadsafe(self._post_notice, text)

    def microphone_fault(self, text: str) -> None:
        self._loop.call_soon_threadsafe(self._publish, "microphone_fault", text)

    def level(self, level: float, listening: bool) -> None:
        if (now := time.monotonic()) - self._level_at >= LEVEL_SECONDS or listening != self._listening:
            self._level_at, self._listening = now, listening
            microphone = {"level": round(float(level), 1), "listening": bool(listening)}
            self._loop.call_soon_threadsafe(self._publish, "microphone", microphone)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)

    # On the server's thread.

    async def run(self, on_ready: Callable[[], None]) -> None:
        self._loop = asyncio.get_running_loop()
        on_ready()
        # A job that fails stops the server, so that no page goes on showing an old table as if it were live.
        async with asyncio.TaskGroup() as group:
            jobs = group.create_task(self._keep_scene()), group.create_task(self._keep_evening())
            await self._closing.wait()
            for job in jobs:
                job.cancel()
        # Pages outlast the server, so leave them with all that they may still be asked to show.
        if self.pages:
            self._steps = self._steps[-1:]
            self._publish_scene()
            await self._publish_evening()
            self._publish("closed", True)
            await asyncio.sleep(PARTING_SECONDS)

    @property
    def pages(self) -> int:
        return len(self._subscribers)

    @contextmanager
    def subscription(self) -> Iterator[Subscriber]:
        subscriber = Subscriber(self._news)
        self._subscribers.add(subscriber)
        try:
            yield subscriber
        finally:
            self._subscribers.remove(subscriber)

    def tap(self, worked: Worked, page: Subscriber) -> None:
        """Hand it to the referee if it was on offer. Either way, the page is told what came of it."""
        page.acknowledge(worked.number)
        before, inbox = self._showing.moment.reply if self._showing else None, self._evening.inbox
        try:
            tap = self._meaning_of(worked)
        except Misfilled as complaint:
            return page.report(Outcome(worked.number, said=str(complaint)))

        def answer(reply: Reply | None) -> None:
            dropped = Outcome(worked.number, dropped=True)
            outcome = _outcome(worked, tap, before, reply) if tap and before and reply else dropped
            self._loop.call_soon_threadsafe(self._report, page, outcome)

        if tap and inbox.qsize() < MOST_WAITING_TAPS:
            with suppress(queue.Full):
                return inbox.put_nowait(replace(tap, answer=answer))
        return answer(None)

    def _report(self, page: Subscriber, outcome: Outcome) -> None:
        """After the scene that it led to, or that made it too late."""
        if self._moved.is_set():
            self._moved.clear()
            self._publish_scene()
        page.report(outcome)

    def _meaning_of(self, worked: Worked) -> Tap | None:
        revision, controls = self._offered
        table, by = self._showing.moment.reply.table if self._showing else None, worked.by
        if not isinstance(table, Table):
            by = None
        elif by is not None and by not in table.totals:
            return None
        control = next((each for each in controls if each.name == worked.control and each.is_for(by)), None)
        if control is None or (control.urgent and worked.seen != revision):
            return None
        return control.tap(worked.values, worked.seen, by)

    def want_evening(self) -> None:
        self._evening_wanted.set()

    def _post_notice(self, text: str) -> None:
        if self._notice_expiry:
            self._notice_expiry.cancel()
        self._publish("notice", text)
        self._notice_expiry = self._loop.call_later(NOTICE_SECONDS, self._publish, "notice", "")

    def _take(self, showing: Showing, steps: Sequence[Timed]) -> None:
        """Whatever the referee says next cuts the steps short, but table talk does not."""
        if self._showing and showing.regulars != self._showing.regulars:
            self.want_evening()
        self._showing, reply = showing, showing.moment.reply
        if reply.said or reply.change or len(self._steps) < 2:
            self._show_steps(steps)
        if reply.said and reply.question:
            if self._lapse_timer:
                self._lapse_timer.cancel()
            self._lapsed, self._lapse_timer = None, self._loop.call_later(LAPSE_SECONDS, self._lapse, reply.question)

    def _show_steps(self, steps: Sequence[Timed]) -> None:
        if self._next_step:
            self._next_step.cancel()
        self._steps = steps
        self._moved.set()
        if len(steps) > 1:
            self._next_step = self._loop.call_later(steps[0][1], self._show_steps, steps[1:])

    def _lapse(self, question: OpenQuestion) -> None:
        self._lapsed = question
        self._moved.set()

    async def _keep_scene(self) -> None:
        while await self._moved.wait():
            self._moved.clear()
            self._publish_scene()

    def _publish_scene(self) -> None:
        """The controls are for the table as it stands, whichever step is on show, so a tap does what it says."""
        if not (showing := self._showing):
            return
        step, *to_come = (self._unless_lapsed(moment) for moment, _ in self._steps)
        regulars = [regular.player for regular in showing.regulars]
        controls = controls_for(self._unless_lapsed(showing.moment), showing.undoes, regulars, moves=not to_come)
        self._offered = showing.moment.revision, controls
        offered = [control.as_json() for control in controls]
        self._publish("scene", scene_of(step) | showing.for_seats() | {"controls": offered, "to_come": len(to_come)})
        self._publish("subtitles", subtitles_of(step))
        self._publish_sheets(step)

    def _unless_lapsed(self, moment: Moment) -> Moment:
        has_lapsed = self._lapsed and moment.reply.question is self._lapsed
        return replace(moment, reply=replace(moment.reply, question=None)) if has_lapsed else moment

    def _publish_sheets(self, moment: Moment) -> None:
        table = moment.reply.table
        if isinstance(table, Gathering):
            table = table.unfinished or table.last_time or table
        in_force = table.house_rules, table.stakes if isinstance(table, Table) else Stakes()
        # The sheets take longer to write than all the rest, and seldom change.
        if (terms := (*in_force, moment.narrator)) != self._sheets_for:
            self._sheets_for = terms
            self._publish("sheets", sheets_of(*terms))

    async def _keep_evening(self) -> None:
        """The summary reads the whole evening, so it is made only when a page asks, and not often."""
        while await self._evening_wanted.wait():
            self._evening_wanted.clear()
            await self._publish_evening()
            await asyncio.sleep(SUMMARY_SECONDS)

    async def _publish_evening(self) -> None:
        if showing := self._showing:
            history = showing.moment.reply.history
            history = history and replace(history, entries=history.entries[:])
            self._publish("evening", await asyncio.to_thread(evening_of, history, showing.regulars))

    def _publish(self, topic: str, value: object) -> None:
        if (text := json.dumps(value)) != self._news.get(topic):
            self._news[topic] = text
            for subscriber in self._subscribers:
                subscriber.behind.set()


def _outcome(worked: Worked, tap: Tap, before: Reply, reply: Reply) -> Outcome:
    replanned = isinstance(reply.table, Gathering) and reply.table != before.table
    changed = reply.change is not None or replanned or reply.manners != before.manners
    answered = bool(reply.said) and (tap.private or isinstance(tap.meaning, LookBack))
    asking = reply.question is not None and reply.question is not before.question
    joins = [each.player for each in actions_of(tap.meaning) if isinstance(each, Join)] if tap.meaning else []
    return Outcome(worked.number, changed, reply.said or reply.hint, answered, asking, seated=joins[0] if joins else "")
