"""Runs the screen's server beside the referee, on a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from diceref.errors import Failure
from diceref.evening.evening import Evening
from diceref.views.screen.broadcast import Broadcast
from diceref.views.screen.link import LOOPBACK, Link, new_key, open_in_browser, own_addresses
from diceref.views.screen.site import site

USUAL_PORT = 8321
# macOS gives a process 256 open files, and the saved game needs some of them.
MOST_CONNECTIONS = 200
REQUEST_SECONDS = 10
LONGEST_MESSAGE = 8192
CLOSING_SECONDS = 0.5
LONGEST_GOODBYE_SECONDS = 5


@contextmanager
def serve(evening: Evening, *, lan: bool, port: int = USUAL_PORT, key: str | None = None) -> Iterator[Link]:
    """With the port and key of an earlier link, the pages that are still open on it come back by themselves."""
    with _listen("0.0.0.0" if lan else LOOPBACK, port) as listener:
        link = Link(listener.getsockname()[1], own_addresses() if lan else (), key or new_key())
        with _running(Broadcast(evening, bool(link.for_phones)), link, listener) as broadcast:
            evening.notice(f"The table screen is at {link.at(LOOPBACK)}")
            if lan:
                evening.notice(link.invitation())
            evening.views.append(broadcast)
            try:
                open_in_browser(link.at(LOOPBACK))
                yield link
            finally:
                evening.views.remove(broadcast)


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if port:
            return _listen(address, 0)
        raise Failure(f"The screen cannot open a port: {error.strerror}. Play without --screen.") from error
    # Connections inherit this. Without it, the second of two short messages waits 40 ms for the first's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Rationed(H11Protocol):
    """Uvicorn's own limits count only requests, so a connection that never sends one would be held for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_CONNECTIONS:
            transport.abort()
        self.loop.call_later(REQUEST_SECONDS, self._time_up)

    def _time_up(self) -> None:
        # A connection that has become a page's WebSocket has another protocol by now.
        if self.transport.get_protocol() is self:
            self.transport.abort()


@contextmanager
def _running(broadcast: Broadcast, link: Link, listener: socket.socket) -> Iterator[Broadcast]:
    config = uvicorn.Config(
        site(broadcast, link),
        http=_Rationed,
        ws="websockets-sansio",
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        log_level="critical",
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=1,
    )
    server, started = uvicorn.Server(config), threading.Event()

    async def run() -> None:
        serving = asyncio.create_task(server.serve([listener]))
        await broadcast.run(started.set)
        server.should_exit = server.force_exit = True
        with suppress(TimeoutError):
            await asyncio.wait_for(serving, CLOSING_SECONDS)

    def work() -> None:
        # Windows' default loop closes the port for good when one accept fails, as when a phone drops off the Wi-Fi.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(run())

    thread = threading.Thread(target=work, name="screen", daemon=True)
    thread.start()
    started.wait()
    try:
        yield broadcast
    finally:
        broadcast.close()
        thread.join(LONGEST_GOODBYE_SECONDS)
