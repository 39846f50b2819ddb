"""The live loop's own decisions, with no device open and a stand-in for the recogniser."""

import queue
from types import SimpleNamespace

import numpy as np
import pytest

from diceref.evening.evening import Evening, View
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.live.loop import LiveGame
from tests.waiting import wait_for
from voice.audio.devices import Devices, Trouble
from voice.audio.streams import Capture, Loudspeaker, Microphone
from voice.echo.guard import EchoGuard
from voice.speech.playback import Playback
from voice.speech.renderer import Speech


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
    evening = Evening(Setup(Plan("mexican", ("Ann", "Bob")), House()), [notices])
    evening.accept_typing([*lines, "referee, end the game", "yes"])
    ear = SimpleNamespace(too_loud=too_loud, skip=lambda count: None)
    LiveGame(evening, ear, speech, Devices(Microphone(None), Loudspeaker(None)), queue.SimpleQueue(), None).run()
    return notices.texts


def test_it_says_once_that_the_room_is_too_loud(speech):
    (notice,) = play(speech, ["six five four", "bullshit"], too_loud=True)
    assert "too loud" in notice


@pytest.mark.system_voice
def test_the_table_can_ask_for_a_slower_voice(speech):
    usual = len(speech.render("Ann drinks two."))
    assert play(speech, ["referee, slower"]) == []
    assert len(speech.render("Ann drinks two.")) > 1.1 * usual


def test_a_voice_that_never_works_is_reported_once(speech, tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    devices, warnings = SimpleNamespace(loudspeaker=SimpleNamespace(is_open=True, playing=False), microphone=None), []
    with Playback(speech, devices, EchoGuard(), warnings.append) as playback:
        for reply in ("Ann?", "Bob?"):
            playback.say(reply)
            wait_for(lambda: not playback.speaking)
    (warning,) = warnings
    assert warning.endswith("Replies are only printed.")


@pytest.mark.parametrize(("sounds_after", "warnings"), [(8, 0), (30, 1)])
def test_a_microphone_that_gives_only_zeros_is_spoken_of_once(speech, monkeypatch, sounds_after, warnings):
    said, notices = [], Notices()
    monkeypatch.setattr(Playback, "say", lambda self, text: said.append(text))
    evening = Evening(Setup(Plan("mexican", ("Ann", "Bob")), House()), [notices])
    devices, seconds = Devices(Microphone(None), Loudspeaker(None)), iter(range(100))
    news = {5: Trouble.MICROPHONE_SILENT, sounds_after: Trouble.MICROPHONE_SOUNDING}

    def a_second_of_zeros(timeout):
        if (second := next(seconds)) in news:
            devices.news.put(news[second])
        if second == 40:
            for line in ("referee, end the game", "yes"):
                evening.inbox.put(line)
        return Capture(np.zeros(16_000, "float32"))

    devices.microphone.read = a_second_of_zeros
    ear = SimpleNamespace(too_loud=False, feed=lambda samples: [])
    LiveGame(evening, ear, speech, devices, queue.SimpleQueue(), None).run()
    assert "only silence" in notices.texts[0]
    assert sum("muted" in each for each in said) == warnings
