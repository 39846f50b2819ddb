"""Play in a terminal: the game scrolls by, above the state of the table and a line to type on."""

import _thread
import threading
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.patch_stdout import patch_stdout

from diceref.evening.evening import Evening
from diceref.evening.reply import Reply
from diceref.views.transcript import Transcript
from engine.dice import digits
from engine.table import Table
from lexicon.narrator import game_title
from lexicon.wording import load_for
from lexicon.words import tidy

METER_WIDTH = 16
REDRAW_SECONDS = 0.15


class Terminal(Transcript):
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._latest: Reply | None = None
        self._heard = ""
        self._microphone: tuple[float, bool] | None = None
        self._session: PromptSession[str] = PromptSession(
            self._status, refresh_interval=REDRAW_SECONDS, erase_when_done=True
        )
        self._keyboard = threading.Thread(target=self._take_lines, name="keyboard", daemon=True)
        self._closing = False

    def show(self, reply: Reply) -> None:
        # Table talk passes through "heard" without filling the screen.
        if reply.said:
            super().show(reply)
        first, self._latest, self._heard = self._latest is None, reply, reply.heard or self._heard
        # Not before the opening, since a model's progress bar needs the terminal until then.
        if first:
            self._keyboard.start()

    def level(self, level: float, listening: bool) -> None:
        self._microphone = level, listening

    def close(self) -> None:
        """Give the terminal back as it was."""
        self._closing = True
        while self._keyboard.is_alive():
            if loop := self._session.app.loop:
                with suppress(RuntimeError):  # The loop has just closed.
                    loop.call_soon_threadsafe(self._leave_prompt)
            self._keyboard.join(0.05)

    def _leave_prompt(self) -> None:
        if self._session.app.is_running and not self._session.app.is_done:
            self._session.app.exit(result="")

    def _take_lines(self) -> None:
        try:
            with patch_stdout(raw=True):
                while not self._closing:
                    try:
                        if line := self._session.prompt(handle_sigint=False):
                            self._evening.inbox.put(line)
                    except EOFError:
                        self._evening.inbox.put(None)
        except KeyboardInterrupt:
            _thread.interrupt_main()

    def _status(self) -> StyleAndTextTuples:
        table = self._latest.table if self._latest else None
        parts: StyleAndTextTuples = [("", "\n"), *(_table_status(table) if isinstance(table, Table) else [])]
        if self._microphone:
            level, listening = self._microphone
            meter = ("█" * round(level * METER_WIDTH)).ljust(METER_WIDTH, "·")
            parts.append(
                ("ansigreen" if listening else "ansigray", f"{'listening' if listening else 'not listening'} {meter}")
            )
            parts.append(("italic", f"  {tidy(self._heard)[:60]}\n"))
        return [*parts, ("bold", "> ")]


def _table_status(table: Table) -> StyleAndTextTuples:
    now = table.standing
    parts: StyleAndTextTuples = [("bold", game_title(table.game)), ("", f"  waiting for: {now.awaiting}")]
    if now.claim:
        parts += [("", "  claim: "), ("bold ansiyellow", digits(now.claim))]
    parts.append(("", "\n"))
    names = load_for("screen", table.game).get("title", {})
    for player in table.seats.order:
        titles = (names[title] for title, held in now.titles.items() if held == player)
        marks = " (away)" * (player in table.seats.away) + "".join(f" ({title['name']})" for title in titles)
        seat = f" {table.seats.name(player)}{marks} {table.totals[player]} "
        parts += [("reverse bold", f"▶{seat}") if player == now.turn else ("", seat), ("", " ")]
    return [*parts, ("", "\n")]
