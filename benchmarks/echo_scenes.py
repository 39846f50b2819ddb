"""Simulated games in which the microphone hears the loudspeaker, and players talk over the referee."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import soxr

from benchmarks.corpus import flite_untrimmed
from benchmarks.scenes import SPEECH_LEVEL, level, through
from voice.audio.conversion import RATE, SPEECH_RATE, Samples
from voice.audio.ring_buffer import REACH, between
from voice.speech.renderer import Speech

OPENING = "Mexican, with Ann, Bob and Cat. Ann rolls first."
# Most are moves word for word, so any echo that is understood is acted on.
REPLIES = (
    "Six five five. Bob?",
    "Four three one. Cat?",
    "Bob calls. Ann, lift the cup.",
    "Five five two. Ann?",
    "Six four two. Bob?",
    "Cat drinks two. Ann rolls.",
    "Six six three. Cat?",
)
INTERRUPTIONS = ("bullshit", "I believe you", "six six four", "scratch that", "I call", "no, five four two")
PLAYERS = ("slt", "rms", "awb", "kal16", "slt")

REVERBERATION_SECONDS = 0.45
GAP_SECONDS = 1.6


@dataclass(frozen=True)
class Scene:
    name: str
    echo_db: float | None = 0
    """Against the player. None is a headset."""
    metres: float = 0.3
    delay: float = 0.1
    noise_db: float = -40
    distortion: float = 0
    """How hard the loudspeaker is driven into its limit."""
    drift: float = 0
    """How much faster the microphone's clock runs than the loudspeaker's."""
    becomes: "Scene | None" = None
    """Swaps with this scene, in mid-reply, every few replies."""


@dataclass(frozen=True)
class Turn:
    reply: Samples
    captured: Samples
    """From the moment that the reply is sent to the loudspeaker."""
    interruption: str | None


def stage(scene: Scene, replies: Sequence[Samples], count: int, seed: int = 0) -> list[Turn]:
    """The opening, then `count` replies, of which every other is interrupted."""
    chance, turns = np.random.default_rng(seed), []
    now, other, reply_level = scene, scene.becomes, level(np.concatenate(replies))
    for number in range(count + 1):
        reply = replies[1 + number % (len(replies) - 1) if number else 0]
        length = len(reply) + round((GAP_SECONDS + scene.delay) * RATE)
        jitter = chance.uniform(0, 0.04)
        captured = _echo(now, reply / reply_level, jitter, length)
        if other and number and number % 6 == 0:
            moment = round(chance.uniform(0, 0.5) * len(reply))
            captured[moment:] = _echo(other, reply / reply_level, jitter, length)[moment:]
            now, other = other, now
        interruption = INTERRUPTIONS[number // 2 % len(INTERRUPTIONS)] if number % 2 else None
        if interruption:
            words = _player(interruption, PLAYERS[number // 2 % len(PLAYERS)])
            start = round(scene.delay * RATE + chance.uniform(0.1, 0.6) * len(reply))
            captured = np.pad(captured, (0, max(0, start + len(words) + RATE - length)))
            captured[start : start + len(words)] += words
        captured += hiss(scene, len(captured), chance)
        turns.append(Turn(reply, captured.clip(-1, 1), interruption))
    return turns


def rendered_replies(piper_voice: Path | None = None) -> list[Samples]:
    with Speech(piper_voice) as speech:
        return [soxr.resample(speech.render(text), SPEECH_RATE, RATE) for text in (OPENING, *REPLIES)]


def hiss(scene: Scene, length: int, chance: np.random.Generator) -> Samples:
    return chance.normal(0, SPEECH_LEVEL * 10 ** (scene.noise_db / 20), length).astype(np.float32)


def _echo(scene: Scene, sound: Samples, jitter: float, length: int) -> Samples:
    if scene.echo_db is None:
        return np.zeros(length, np.float32)
    if scene.distortion:
        sound = np.tanh(sound * scene.distortion) / scene.distortion
    if scene.drift:
        sound = soxr.resample(sound, RATE, RATE * (1 + scene.drift))
    lag = (scene.delay + jitter) * RATE
    sound = between(np.pad(sound, (int(lag) + REACH, length))[: length + 2 * REACH], -(lag % 1))
    return _heard_from(scene.metres, sound) * SPEECH_LEVEL * 10 ** (scene.echo_db / 20)


@cache
def _player(text: str, voice: str) -> Samples:
    dry = flite_untrimmed(text, voice)
    start = np.argmax(np.abs(dry) > 0.01)
    words = _heard_from(1.1, np.pad(dry[start:], (0, RATE // 4)))
    return words * (SPEECH_LEVEL / level(words))


@cache
def _room(metres: float) -> Samples:
    """A direct sound and a diffuse tail, which are equally strong at 0.6 m, as in a living room."""
    seconds = np.arange(round(1.2 * REVERBERATION_SECONDS * RATE)) / RATE
    tail = np.random.default_rng(round(100 * metres)).normal(size=len(seconds))
    tail *= 10 ** (-3 * seconds / REVERBERATION_SECONDS) * (seconds > 0.005)
    response = tail / np.linalg.norm(tail)
    response[round(metres / 343 * RATE)] = 0.6 / metres
    return np.asarray(response / np.linalg.norm(response), np.float32)


def _heard_from(metres: float, sound: Samples) -> Samples:
    return through(sound, _room(metres))[: len(sound)]


SCENES = (
    Scene("headset", echo_db=None),
    Scene("echo as loud as the player"),
    Scene("the same, with hiss 15 dB below the player", noise_db=-15),
    Scene("echo 15 dB louder", echo_db=15, metres=0.15),
    Scene("Bluetooth loudspeaker 2 m away", metres=2, delay=0.3),
    Scene("clocks 50 ppm apart", drift=50e-6),
    Scene("slightly distorting loudspeaker", echo_db=6, distortion=0.35),
    Scene("badly distorting loudspeaker", echo_db=10, distortion=1),
    Scene("the same, 3 m away in noise", echo_db=10, distortion=1.5, metres=3, noise_db=-12),
    Scene("network loudspeaker, 2 s late", metres=2, delay=2),
    Scene("volume jumps 12 dB", echo_db=-6, becomes=Scene("", echo_db=6)),
    Scene("turned up until it distorts", becomes=Scene("", echo_db=10, distortion=1)),
    Scene("laptop moved", becomes=Scene("", metres=0.4)),
    Scene("people move about", becomes=Scene("", metres=0.31)),
    Scene("audio drops out for 30 ms", becomes=Scene("", delay=0.13)),
    Scene("headset pulled out", echo_db=None, becomes=Scene("", echo_db=6)),
)
