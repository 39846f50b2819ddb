"""Play in a terminal: the game scrolls by, above the state of the table and a line to type on."""

import _thread
import shutil
import textwrap
import threading
import time
from contextlib import suppress
from dataclasses import replace

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.utils import get_cwidth

from diceref import console
from diceref.evening.evening import Evening
from diceref.evening.history import Entry
from diceref.evening.honours import honours
from diceref.evening.pacing import steps_of
from diceref.evening.questions import LAPSE_SECONDS, OpenQuestion
from diceref.evening.reply import Reply
from diceref.views.transcript import Transcript
from engine.dice import digits
from engine.events import Ended
from engine.table import Table
from lexicon.narrator import game_title, sentences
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
        self._replied_at = 0.0
        keys = KeyBindings()
        keys.add("tab")(self._type_next_answer)
        self._session: PromptSession[str] = PromptSession(
            self._status, key_bindings=keys, refresh_interval=REDRAW_SECONDS, erase_when_done=True
        )
        self._keyboard = threading.Thread(target=self._take_lines, name="keyboard", daemon=True)
        self._closing = False

    def show(self, reply: Reply) -> None:
        # Spoken table talk passes through "heard" without filling the screen. Whoever types is owed an answer.
        if reply.said:
            self._tell(reply)
        elif reply.hint:
            super().show(replace(reply, said=reply.hint))
        self._replied_at = time.monotonic() if reply.said else self._replied_at
        first, self._latest = self._latest is None, reply
        self._heard = f"{reply.speaker}: {reply.heard}" if reply.speaker else reply.heard or self._heard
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

    def _tell(self, reply: Reply) -> None:
        """Each computer move has a line of its own, and so has each honour."""
        has_ended = isinstance(reply.change, Entry) and Ended() in reply.change.events
        given = honours(reply.history) if has_ended and reply.history else ()
        said = reply.said.removesuffix(sentences(*(honour.sentence for honour in given))).strip()
        first, *later = steps_of(replace(reply, said=said))
        super().show(replace(reply, said=first.said))
        for step in later:
            console.show(f"  {tidy(step.said)}", hanging=2)
        if given:
            console.show()
        for honour in given:
            console.show(f"  ★ {tidy(honour.sentence)}", hanging=4)

    @property
    def _question(self) -> OpenQuestion | None:
        return self._latest.question if self._latest and time.monotonic() - self._replied_at <= LAPSE_SECONDS else None

    def _type_next_answer(self, event: KeyPressEvent) -> None:
        if question := self._question:
            labels, line = [option.label for option in question.options], event.current_buffer
            line.document = Document(labels[(labels.index(line.text) + 1) % len(labels) if line.text in labels else 0])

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
        table, width = self._latest.table if self._latest else None, shutil.get_terminal_size().columns
        parts: StyleAndTextTuples = [("", "\n"), *(_table_status(table, width) if isinstance(table, Table) else [])]
        if question := self._question:
            answers = (part for each in question.options for part in (("", " "), ("reverse", f" {tidy(each.label)} ")))
            parts += [("bold ansiyellow", tidy(question.text)), *answers, ("ansigray", "  Tab picks one\n")]
        if self._microphone:
            level, listening = self._microphone
            meter = ("█" * round(level * METER_WIDTH)).ljust(METER_WIDTH, "·")
            meter = f"{'listening' if listening else 'not listening'} {meter}  "
            heard = textwrap.shorten(tidy(self._heard), max(1, width - len(meter) - 1), placeholder="…")
            parts += [("ansigreen" if listening else "ansigray", meter), ("italic", f"{heard}\n")]
        return [*parts, ("bold", "> ")]


def _table_status(table: Table, width: int) -> StyleAndTextTuples:
    now = table.standing
    words = load_for("screen", table.game)
    parts: StyleAndTextTuples = [("bold", game_title(table.game))]
    if table.over:
        parts.append(("", f"  {words['ask']['nothing']}"))
    elif now.winner:
        parts.append(("bold ansiyellow", f"  ★ {words['stage']['won'].format(player=table.seats.name(now.winner))}"))
    else:
        parts.append(("", f"  waiting for: {now.awaiting}"))
    if (table.last_round or table.minutes_to_play) and not table.over:
        parts.append(("bold ansimagenta", f"  {words['stage']['last_round' if table.last_round else 'ending_soon']}"))
    if now.claim:
        parts += [("", "  claim: "), ("bold ansiyellow", digits(now.claim))]
    parts.append(("", "\n"))
    used = 0
    for player in table.seats.order:
        titles = (words["title"][title] for title, held in now.titles.items() if held == player)
        marks = " (away)" * (player in table.seats.away) + "".join(f" ({title['name']})" for title in titles)
        counts = (
            f"{words['count'][what]['symbol']}{held[player]} " for what, held in now.counts.items() if player in held
        )
        seat = f" {table.seats.name(player)}{marks} {table.totals[player]} {''.join(counts)}"
        style, seat = ("reverse bold", f"▶{seat}") if player == now.turn and not table.over else ("", seat)
        if used and used + get_cwidth(seat) >= width:
            parts.append(("", "\n"))
            used = 0
        parts += [(style, seat), ("", " ")]
        used += get_cwidth(seat) + 1
    return [*parts, ("", "\n")]
