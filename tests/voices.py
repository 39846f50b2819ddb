"""Synthetic speech for the tests of hearing."""

from functools import cache

import numpy as np

from benchmarks.corpus import flite
from benchmarks.scenes import SPEECH_LEVEL, level
from voice.audio.conversion import RATE

HISS = SPEECH_LEVEL / 100


@cache
def said(text, voice="rms"):
    sound = flite(text, voice)
    return sound * np.float32(SPEECH_LEVEL / level(sound))


def take(*parts, lead=2.5):
    """Words, sounds and pauses in seconds, one after another over a faint hiss."""
    sounds = [said(part) if isinstance(part, str) else part for part in (lead, *parts, 2)]
    sound = np.concatenate([np.zeros(round(each * RATE)) if np.isscalar(each) else each for each in sounds])
    return (sound + np.random.default_rng(0).normal(0, HISS, len(sound))).astype(np.float32)
