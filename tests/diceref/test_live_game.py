"""The live loop's own decisions, with no device open and a stand-in for the recogniser."""

import queue
from types import SimpleNamespace

import pytest

from diceref.conversation import House
from diceref.live import LiveGame
from diceref.setup import Plan, Setup
from diceref.venue import Venue, View
from tests.waiting import wait_for
from voice.devices import Devices
from voice.echo import EchoGuard
from voice.mouth import Mouth
from voice.speech import Speech
from voice.streams import Loudspeaker, Microphone


class Notices(View):
    def __init__(self):
        self.texts = []

    def notice(self, text):
        self.texts.append(text)


@pytest.fixture
def speech():
    with Speech() as speech:
        yield speech


def play(speech, lines, too_loud=False):
    notices = Notices()
    venue = Venue(Setup(Plan("mexican", ("Ann", "Bob")), House()), [notices])
    venue.accept_typing([*lines, "referee, end the game", "yes"])
    ear = SimpleNamespace(too_loud=too_loud, skip=lambda count: None)
    LiveGame(venue, ear, speech, Devices(Microphone(None), Loudspeaker(None)), queue.SimpleQueue(), None).run()
    return notices.texts


def test_it_says_once_that_the_room_is_too_loud(speech):
    (notice,) = play(speech, ["six five four", "bullshit"], too_loud=True)
    assert "too loud" in notice


def test_the_table_can_ask_for_a_slower_voice(speech):
    usual = len(speech.render("Ann drinks two."))
    assert play(speech, ["referee, slower"]) == []
    assert len(speech.render("Ann drinks two.")) > 1.1 * usual


def test_a_voice_that_never_works_is_reported_once(speech, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    devices, warnings = SimpleNamespace(loudspeaker=SimpleNamespace(is_open=True, playing=False), microphone=None), []
    with Mouth(speech, devices, EchoGuard(), warnings.append) as mouth:
        for reply in ("Ann?", "Bob?"):
            mouth.say(reply)
            wait_for(lambda: not mouth.speaking)
    (warning,) = warnings
    assert warning.endswith("Replies are only printed.")
