"""From a move's meaning to the first sound of the reply to it, over one game."""

import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners
from engine.table import open_table
from voice.speech.renderer import Speech
from voice.speech.worker import system_voice

GAME = """
    four two one|five three two|I believe you|six four one|bullshit|it's true|three three one|five five four|liar
    she was bluffing|six two two|six five four|I call|six five four|four four three|I believe you|six six one
    triple twos|bullshit|he lied|five one one|six three two
"""
# The reply is spoken, the cup is shaken and the next player looks under it.
TURN_SECONDS = 4


def rendered_on_demand() -> float:
    """The baselines' way: pyttsx3, once the words are known."""
    with redirect_stdout(StringIO()):  # pyttsx3 prints where it saved each phrase.
        return statistics.median(_delays(lambda said: system_voice(said, 1.0), lambda _: None))


def rendered_ahead(piper_voice: Path | None) -> float:
    """diceref's way: likely replies are rendered during the turn before."""
    with Speech(piper_voice) as speech:

        def pass_a_turn(conversation: Conversation) -> None:
            speech.prepare(conversation.likely_replies())
            deadline = time.monotonic() + TURN_SECONDS
            while speech.preparing and time.monotonic() < deadline:
                time.sleep(0.05)

        speech.render("Ann rolls first.")
        return statistics.median(_delays(lambda said: speech.request(said)[0].result(), pass_a_turn))


def _delays(first_sound: Callable[[str], object], pass_a_turn: Callable[[Conversation], None]) -> Iterator[float]:
    conversation = Conversation(History(open_table("mexican", ("Ann", "Bob", "Cat"))), House(), Manners())
    for move in GAME.strip().replace("\n", "|").split("|"):
        pass_a_turn(conversation)
        began = time.perf_counter()
        first_sound(conversation.read(move).said)
        yield time.perf_counter() - began
