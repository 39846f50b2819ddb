"""Synthetic voices, which are easier to tell apart than people are. `benchmarks.voices` measures it on people."""

import numpy as np
import pytest

from tests.voices import said
from voice.speakers.memory import MOST_KEPT, VoiceMemory
from voice.speakers.voiceprints import Voiceprinter

pytestmark = pytest.mark.linux  # Flite.

VOICES = ("slt", "rms", "awb")
MOVES = ("six five four", "I believe you", "three and a pair of ones")
REMARK = "somebody pass the crisps over here"


class Listener:
    def __init__(self, model):
        self.voiceprint = Voiceprinter(model)
        self.memory = VoiceMemory(self.voiceprint.weights)

    def hear(self, text, voice, label=None):
        remembered = self.memory.add(self.voiceprint(said(text, voice)))
        remembered.label = label
        return remembered

    def likelihoods(self, voice, text=REMARK):
        self.hear(text, voice)
        return dict(zip(VOICES, self.memory.likelihoods(VOICES), strict=True))

    def likeliest(self, voice):
        found = self.likelihoods(voice)
        return max(found, key=found.get)

    def learn(self):
        for text in MOVES:
            for voice in VOICES:
                self.hear(text, voice, voice)
        return self


def test_until_it_is_labelled_a_voice_is_anybodys(vosk_model):
    assert Listener(vosk_model).likelihoods("rms") == dict.fromkeys(VOICES, 1)


def test_voices_are_told_apart_by_other_words_than_they_were_learnt_from(vosk_model):
    listener = Listener(vosk_model).learn()
    assert tuple(map(listener.likeliest, VOICES)) == VOICES


def test_with_no_model_pitch_tells_a_high_voice_from_low_ones():
    found = Listener(None).learn().likelihoods("slt")
    assert found["slt"] > 10 * max(found["rms"], found["awb"])


def test_a_wrong_label_is_outvoted(vosk_model):
    listener = Listener(vosk_model).learn()
    listener.hear("five five two, beat that if you can", "rms", label="awb")
    assert tuple(map(listener.likeliest, VOICES)) == VOICES


def test_a_label_that_is_taken_away_leaves_no_trace(vosk_model):
    mistaken, clean = Listener(vosk_model).learn(), Listener(vosk_model).learn()
    remembered = mistaken.hear("four two one", "rms", label="awb")
    mistaken.memory.likelihoods(VOICES)
    remembered.label = None
    clean.hear("four two one", "rms")
    assert mistaken.likelihoods("awb") == pytest.approx(clean.likelihoods("awb"))


def test_no_amount_of_talk_makes_it_forget(vosk_model):
    listener = Listener(vosk_model).learn()
    talk = [listener.voiceprint(said(text, voice)) for text in ("good chips", "who is that") for voice in VOICES]
    for at in range(MOST_KEPT + 10):
        listener.memory.add(talk[at % len(talk)])
    assert listener.likeliest("slt") == "slt"


@pytest.mark.parametrize("length", [0, 100, 8000])
def test_silence_is_no_trouble(vosk_model, length):
    listener = Listener(vosk_model).learn()
    listener.memory.add(listener.voiceprint(np.zeros(length, np.float32)))
    assert np.isfinite(listener.memory.likelihoods(VOICES)).all()
