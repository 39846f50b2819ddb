"""What the server answers, and to whom."""

import asyncio
import io
import json
import mimetypes
import secrets
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import segno
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose, WebSocketDisconnect

from diceref.views.screen.broadcast import Broadcast, Worked
from diceref.views.screen.link import LOOPBACK, Link
from diceref.views.screen.subscriber import Subscriber
from engine.seats import Player

MOST_PAGES = 64
MOST_MESSAGES_A_SECOND = 20
REFUSAL = "This link is wrong, or from another evening. Scan the code again, or use the link in the terminal."

# Some Windows computers call these plain text, which a browser will not run.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def site(broadcast: Broadcast, link: Link) -> ASGIApp:
    async def code(request: Request) -> Response:
        picture = io.BytesIO()
        segno.make_qr(link.for_phones or link.at(LOOPBACK)).save(picture, "svg", omitsize=True, light="#fff", border=3)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def live(page: WebSocket) -> None:
        with suppress(WebSocketDisconnect):
            await _attend(page, broadcast)

    files = StaticFiles(directory=Path(__file__).parent / "page", html=True)
    routes = [Route("/code.svg", code), WebSocketRoute("/live", live), Mount("/", files)]
    return _guarded(Starlette(routes=[Mount(f"/{link.key}", routes=routes)]), link)


def _guarded(app: ASGIApp, link: Link) -> ASGIApp:
    async def door(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_policy(Headers(scope=scope)["host"]))
            await send(message)

        if _is_invited(scope, link):
            await app(scope, receive, send_with_policy)
        else:
            refusal = PlainTextResponse(REFUSAL, 403) if scope["type"] == "http" else WebSocketClose()
            await refusal(scope, receive, send)

    return door


def _is_invited(scope: Scope, link: Link) -> bool:
    """Host stops a site that has pointed its own name at this computer, and Origin stops any other site."""
    headers = Headers(scope=scope)
    host, key = headers.get("host"), scope["path"].removeprefix("/").partition("/")[0]
    origins = {f"http://{host}", None} if scope["type"] == "http" else {f"http://{host}"}
    return (
        secrets.compare_digest(key.encode(), link.key.encode())
        and host in link.hosts
        and headers.get("origin") in origins
    )


def _policy(host: str) -> dict[str, str]:
    return {
        # Older Safari does not count a WebSocket as 'self'.
        "Content-Security-Policy": (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
            f"connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            "require-trusted-types-for 'script'"
        ),
        # A resumed evening has the same link, though diceref may have been upgraded in between.
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }


async def _attend(page: WebSocket, broadcast: Broadcast) -> None:
    await page.accept()
    if broadcast.pages >= MOST_PAGES:
        await page.close(WS_1013_TRY_AGAIN_LATER)
        return
    with broadcast.subscription() as subscriber:
        telling = asyncio.create_task(subscriber.tell(page.send_text))
        try:
            with suppress(ValueError, RecursionError):
                await _take_messages(page, broadcast, subscriber)
                return
        finally:
            telling.cancel()
            await asyncio.gather(telling, return_exceptions=True)
    await page.close(WS_1008_POLICY_VIOLATION)


async def _take_messages(page: WebSocket, broadcast: Broadcast, subscriber: Subscriber) -> None:
    """Until the page goes. Raises ValueError for what our own page would never send."""
    arrivals: deque[float] = deque(maxlen=MOST_MESSAGES_A_SECOND + 1)
    while (message := await page.receive())["type"] == "websocket.receive":
        arrivals.append(time.monotonic())
        if len(arrivals) > MOST_MESSAGES_A_SECOND and arrivals[-1] - arrivals[0] < 1:
            raise ValueError("too many messages")
        match json.loads(message.get("text") or ""):
            case {"number": int(number), "control": str(name), "values": list(values), "seen": int(seen), "by": by}:
                player = Player(by) if isinstance(by, int) else None
                broadcast.tap(Worked(number, name, values, seen, player), subscriber)
            case {"want": "evening"}:
                broadcast.want_evening()
            case _:
                raise ValueError("not a message of ours")
