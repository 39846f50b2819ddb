"""The worker with pyttsx3's real drivers. The folders beside this file replace the system's own calls."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pytest

from diceref.commands.doctor_checks import Checkup
from voice.audio.conversion import SPEECH_RATE
from voice.speech.synthesiser import Synthesiser


@pytest.fixture
def system(monkeypatch):
    def pretend(name, voices):
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name(name)), prepend=os.pathsep)
        monkeypatch.setenv("VOICES", voices)

    return pretend


@pytest.mark.parametrize(
    ("name", "voices", "chosen", "called"),
    [
        ("windows", "Hazel:809,Zira:409", 1, "Hazel, from Windows"),
        ("windows", "Hedda:407,Zira:409", 2, "Zira, from Windows"),
        ("windows", "Anna:409;9,Zira:409", 1, "the usual voice of Windows"),
        ("macos", "Moira:en_IE,Samantha:en_US", 1, "Moira, from macOS"),
        ("macos", "Anna:de_DE,Bad News:en_US,Samantha:en_US", 3, "Samantha, from macOS"),
    ],
)
def test_every_reply_is_spoken_in_the_usual_voice_or_else_an_english_one(system, name, voices, chosen, called):
    system(name, voices)
    with closing(Synthesiser(None, pytest.fail)) as synthesiser:
        for reply in ("Ann?", "Bob?", "Cat?"):
            assert len(synthesiser.render(reply, pace=1)) / SPEECH_RATE == pytest.approx(chosen, abs=0.05)
    assert synthesiser.name == called


def test_the_doctor_notes_that_no_voice_is_english(system):
    system("windows", "Hedda:407")
    findings = Checkup(None, None, None, Path("no model")).findings()
    voice = next(each for each in findings if each.subject == "voice")
    assert voice.verdict == "note" and "Add an English voice" in voice.text


@pytest.mark.linux
def test_espeak_keeps_its_usual_english_voice():
    with closing(Synthesiser(None, pytest.fail)) as synthesiser:
        synthesiser.render("Bob?", pace=1)
    assert synthesiser.name == "English (Great Britain), from espeak-ng"


@pytest.mark.linux
def test_espeak_keeps_to_the_pace_when_its_thread_is_slow_to_take_a_setting(system):
    with closing(Synthesiser(None, pytest.fail)) as synthesiser:
        usual = len(synthesiser.render("Bob drinks two, and rolls.", pace=0.7))
    system("busy_linux", "")
    with closing(Synthesiser(None, pytest.fail)) as synthesiser:
        assert len(synthesiser.render("Bob drinks two, and rolls.", pace=0.7)) == pytest.approx(usual, rel=0.02)


@pytest.mark.linux
@pytest.mark.piper
def test_piper_finds_its_data_however_deep_it_is_installed(tmp_path):
    deep = tmp_path / ("José" * 40)
    shutil.copytree(Path(find_spec("piper").origin).parent, deep / "piper", copy_function=os.symlink)
    program = (
        "from piper.phonemize_espeak import EspeakPhonemizer; from voice.speech.worker import enter_espeak_data\n"
        "print(*EspeakPhonemizer(enter_espeak_data()).phonemize('en-us', 'six')[0], sep='')"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], env={**os.environ, "PYTHONPATH": str(deep)}, capture_output=True, text=True
    )
    assert done.stdout == "sˈɪks\n", done.stderr
