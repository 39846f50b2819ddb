import subprocess
import sys

import numpy as np
import psutil
import pytest

from tests.waiting import wait_for
from voice.audio.conversion import SPEECH_RATE
from voice.errors import VoiceError
from voice.speech import renderer as speech_module
from voice.speech import synthesiser
from voice.speech.renderer import Speech, sentences
from voice.speech.synthesiser import plain_words


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def speech(warnings):
    with Speech(warn=warnings.append) as speech:
        yield speech


def is_ready(speech, text):
    """Without rendering it as a side effect, which a request would."""
    return (text, 1.0) in speech._cache


def workers(parent=None):
    return [child for child in psutil.Process(parent).children() if str(synthesiser.WORKER) in child.cmdline()]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("José O’Neil drinks two. Cat?", "José O'Neil drinks two. Cat?"),
        ("[[h@'loU]]?", "h 'loU?"),
        ('<silence msec="9999"/>Bob', "silence msec 9999 Bob"),
        ("Ann\x01450S\x1b[0m", "Ann 450S 0m"),
        ("30.6%, or 1 in 2,751,210", "30.6 percent, or 1 in 2,751,210"),
    ],
)
def test_text_is_reduced_to_plain_words(text, words):
    assert plain_words(text) == words


def test_text_is_split_at_sentences_and_not_at_decimal_points():
    assert sentences("That's 30.6%. Bob?") == ["That's 30.6 percent.", "Bob?"]
    assert max(map(len, sentences("and so on " * 100))) <= speech_module.LONGEST_SENTENCE


@pytest.mark.system_voice
def test_every_phrase_sounds_at_once_and_nothing_is_printed(speech, capfd):
    for number in range(20, 50):
        sound = speech.render(f"Bob drinks {number}.")
        assert 0.8 < len(sound) / SPEECH_RATE < 3
        assert np.abs(sound[: SPEECH_RATE // 100]).max() > 0.005
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("text", ["", "?!", "🎲", "\x01"])
def test_text_with_no_words_makes_no_sound(speech, text):
    assert not speech.render(text).any()


@pytest.mark.system_voice
def test_prepared_sentences_are_reused_in_other_replies(speech):
    speech.prepare(["Six five five. Bob?", "Six six one. Cat?"])
    wait_for(lambda: is_ready(speech, "Cat?"))
    assert [sentence.done() for sentence in speech.request("Six six one. Bob?")] == [True, True]


@pytest.mark.system_voice
def test_the_cache_forgets_what_was_used_longest_ago(speech, monkeypatch):
    monkeypatch.setattr(speech_module, "CACHE_SECONDS", 3)
    for number in range(20, 30):
        speech.render(f"{number}. Bob?")
    assert [is_ready(speech, text) for text in ("20.", "29.", "Bob?")] == [False, True, True]


@pytest.mark.parametrize(
    ("less", "more", "measure"), [("faster", "slower", len), ("quieter", "louder", lambda sound: sound.std())]
)
@pytest.mark.system_voice
def test_pace_and_volume_go_in_steps_and_stop_at_the_ends(speech, less, more, measure):
    def after(manner, times):
        for _ in range(times):
            speech.adjust(manner)
        sound = speech.render("Bob drinks two, and rolls.")
        assert np.abs(sound).max() <= 1
        return measure(sound)

    usual = after(less, 0)
    assert after(less, 1) < 0.95 * usual
    assert after(more, 2) > 1.05 * usual
    assert after(more, 20) == after(more, 1)


@pytest.mark.system_voice
def test_a_hung_worker_is_replaced_and_the_sentence_still_spoken(speech, warnings, monkeypatch):
    monkeypatch.setattr(synthesiser, "RENDERING_SECONDS", 0.2)
    speech.render("Ann?")
    (hung,) = workers()
    hung.suspend()
    assert speech.render("Bob?").any()
    assert not hung.is_running()
    assert warnings == ["The voice stopped answering, so it was restarted."]


@pytest.mark.linux
def test_a_voice_that_cannot_start_names_the_cure(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('libespeak-ng.so.1: cannot open shared object file')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Speech() as speech, pytest.raises(VoiceError, match="espeak-ng"):
        speech.render("Bob?")


@pytest.mark.system_voice
def test_a_damaged_piper_voice_gives_way_to_the_system_voice(tmp_path, warnings):
    (tmp_path / "damaged.onnx").write_text("no model")
    with Speech(tmp_path / "damaged.onnx", warnings.append) as speech:
        assert speech.render("Ann?").any()
        assert speech.render("Bob?").any()
    (warning,) = warnings
    assert "damaged.onnx" in warning


@pytest.mark.system_voice
def test_the_worker_does_not_outlive_a_killed_parent():
    program = "from voice.speech.renderer import Speech; Speech().render('Bob?'); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (worker,) = workers(parent.pid)
        parent.kill()
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
