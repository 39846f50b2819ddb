"""One page's place in the news.

News is kept by topic, and a page is sent only the latest of each. So nothing queues up behind a slow page, and one
that has been asleep catches up in one message.
"""

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass

HEARTBEAT_SECONDS = 2
MOST_UNSENT_OUTCOMES = 16


@dataclass(frozen=True)
class Outcome:
    """What came of a tap, for the page that sent it."""

    number: int
    changed: bool = False
    said: str = ""
    answered: bool = False
    """It was a question or a request, and has had its answer."""
    asking: bool = False
    """The referee has a question about it."""
    dropped: bool = False
    """It was no longer on offer."""
    seated: str = ""
    """The name of a player who joined by it, as the table spells it."""


class Subscriber:
    def __init__(self, news: Mapping[str, str]) -> None:
        self._news = news
        self._told: dict[str, str] = {}
        self._received: int | None = None
        self._outcomes: deque[Outcome] = deque(maxlen=MOST_UNSENT_OUTCOMES)
        self.behind = asyncio.Event()

    def acknowledge(self, number: int) -> None:
        """At once, as the referee may be speaking, and a page takes silence for a lost connection."""
        self._received = number
        self.behind.set()

    def report(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome)
        self.behind.set()

    async def tell(self, send: Callable[[str], Awaitable[None]]) -> None:
        """With no news it sends an empty message now and then, so that the page can tell quiet from cut off."""
        while True:
            self.behind.clear()
            fresh = {topic: text for topic, text in self._news.items() if self._told.get(topic) is not text}
            self._told |= fresh
            await send("{" + ",".join(f'"{topic}":{text}' for topic, text in (fresh | self._own_news()).items()) + "}")
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.behind.wait()

    def _own_news(self) -> dict[str, str]:
        news = {"received": self._received, "outcomes": [asdict(outcome) for outcome in self._outcomes]}
        self._received = None
        self._outcomes.clear()
        return {topic: json.dumps(value) for topic, value in news.items() if value}
