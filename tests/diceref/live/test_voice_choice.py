import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soxr

from diceref.commands.voices import voices
from diceref.errors import UsageError
from diceref.hearing.ear import Ear
from diceref.hearing.model_choice import open_recogniser
from diceref.live import voice_choice
from diceref.live.voice_choice import choose_voice, fetch_voice
from diceref.understanding import parse
from lexicon.context import Context, Dialect
from tests.hub import hub
from voice.audio.conversion import RATE, SPEECH_RATE
from voice.speech import piper_voices
from voice.speech.renderer import Speech

JOHN = piper_voices.PIPER_VOICES[0]
KEPT_VOICES = Path(__file__).parents[3] / ".tools" / "voices"


@pytest.fixture
def on_the_hub(monkeypatch):
    files = {f"{JOHN.name}.onnx": b"model", f"{JOHN.name}.onnx.json": b"{}"}
    model, config = (hashlib.sha256(content).hexdigest() for content in files.values())
    monkeypatch.setattr(voice_choice, "PIPER_VOICES", [replace(JOHN, model_sha256=model, config_sha256=config)])
    with hub(files) as address:
        monkeypatch.setattr(piper_voices, "HUB", address)
        yield files


@pytest.mark.piper
def test_a_voice_is_downloaded_once_and_then_listed_as_such(on_the_hub, capsys):
    assert fetch_voice("John").read_bytes() == b"model"
    on_the_hub.clear()
    assert fetch_voice(JOHN.name).read_bytes() == b"model"
    voices()
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines() if "downloaded" in line] == ["john"]


@pytest.mark.piper
def test_a_corrupt_download_leaves_the_game_with_the_system_voice(on_the_hub, home, capsys):
    on_the_hub[f"{JOHN.name}.onnx"] = b"mode!"
    assert choose_voice("john") is None
    assert "checksum" in capsys.readouterr().err
    assert not JOHN.is_in(home / "voices")


def test_without_the_extra_nothing_is_downloaded(on_the_hub, home, monkeypatch, capsys):
    monkeypatch.setattr(voice_choice, "find_spec", lambda name: None)
    assert choose_voice("john") is None
    assert "diceref[piper]" in capsys.readouterr().err
    assert not home.exists()


def test_an_unknown_voice_is_refused_with_the_choices():
    with pytest.raises(UsageError, match="system, john, ljspeech, cori"):
        choose_voice("jon")


@pytest.mark.piper
def test_a_real_piper_voice_says_what_it_is_given(vosk_model):
    if not JOHN.is_in(KEPT_VOICES):
        JOHN.fetch(KEPT_VOICES, lambda *_: None)
    warnings = []
    with Speech(fetch_voice(str(JOHN.file_in(KEPT_VOICES))), warnings.append) as speech:
        sound = soxr.resample(speech.render("I believe you."), SPEECH_RATE, RATE)
    assert not warnings
    context = Context.mid_game("mexican", ("Ann", "Bob"), Dialect(), spoken=True)
    ear = Ear(open_recogniser(vosk_model), lambda: context)
    assert [heard.meaning for heard in ear.feed(np.pad(sound / 4, 2 * RATE))] == [parse("I believe you", context)]
