"""What one utterance shows of its speaker's voice."""

import re
import struct
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

from voice.audio.conversion import RATE, Samples

Array = npt.NDArray[np.floating]

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
HOP, WINDOW, PITCH_WINDOW = RATE // 100, RATE // 40, RATE // 25
# Fainter frames are more the room's than the speaker's.
LOUD_DB = 18
# Each frame is shared among more Gaussians than it fits, so that short utterances have some in common.
TEMPERATURE = 2
# In frames: how much one Gaussian must have heard to count in full, and how much the model's own mean counts.
RELEVANCE, PRIOR_FRAMES = 8, 50
PITCHES, PITCH_SPREAD = np.log(np.geomspace(60, 400, 48)), 0.08

# Kaldi's cepstra, as a Vosk model's mfcc.conf and splice.conf ask for them.
BANDS, HERTZ, LEVEL, NEIGHBOURS = 40, (20, 7600), 2500, 3
_EDGES = np.linspace(np.log1p(HERTZ[0] / 700), np.log1p(HERTZ[1] / 700), BANDS + 2)
_MELS = np.log1p(np.fft.rfftfreq(512, 1 / RATE) / 700)
_BANK = np.array([np.interp(_MELS, edges, (0, 1, 0)) for edges in sliding_window_view(_EDGES, 3)]).T
_COSINES = np.cos(np.outer(np.arange(BANDS) + 0.5, np.arange(BANDS)) * np.pi / BANDS)
_TO_CEPSTRA = _COSINES / np.linalg.norm(_COSINES, axis=0) * (1 + 11 * np.sin(np.pi * np.arange(BANDS) / 22))


class Voiceprint(NamedTuple):
    timbre: Array
    """It means something only beside the table's other voiceprints. It is empty if there is no model."""
    pitch: Array
    """How much of the utterance was at each pitch, scaled to length 1."""
    seconds: float
    """Of loud speech."""


class Voiceprinter:
    """One serves a whole evening, since it learns how the room and the microphone colour every voice."""

    def __init__(self, vosk_model: Path | None) -> None:
        has_one = vosk_model and (vosk_model / "ivector/final.dubm").is_file()
        self._background = _Background(vosk_model / "ivector") if vosk_model and has_one else None
        fitted = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
        self.weights: dict[str, float] = fitted["timbre" if self._background else "pitch"]
        """By which a `VoiceMemory` compares its voiceprints."""

    def __call__(self, samples: Samples) -> Voiceprint:
        samples = np.pad(samples, (0, max(0, WINDOW - len(samples))))
        frames = _frames(samples * LEVEL / (samples.std() + 1e-9), WINDOW)
        power = (frames**2).sum(axis=1)
        loud = power >= power.max() / 10 ** (LOUD_DB / 10)
        timbre = self._background.departures(_cepstra(frames), loud) if self._background else np.zeros(0)
        pitch = _pitches(_frames(np.pad(samples, (PITCH_WINDOW - WINDOW) // 2), PITCH_WINDOW)[loud])
        return Voiceprint(timbre.astype(np.float32), pitch, loud.sum() * HOP / RATE)


class _Background:
    """The mixture of Gaussians by which a Vosk model knows the sounds of speech, whoever makes them."""

    def __init__(self, folder: Path) -> None:
        self._constants, _, self._slopes, self._precisions = _kaldi_arrays(folder / "final.dubm")
        (self._transform,) = _kaldi_arrays(folder / "final.mat")
        sums = np.array((folder / "global_cmvn.stats").read_text("ascii").strip("[] \n").split(), float)
        self._sum, self._count = PRIOR_FRAMES * sums[:BANDS] / sums[BANDS], PRIOR_FRAMES

    def departures(self, cepstra: Array, loud: npt.NDArray[np.bool_]) -> Array:
        """How this speaker makes each sound, against the way in which most people do."""
        self._sum, self._count = self._sum + cepstra.sum(axis=0), self._count + len(cepstra)
        padded = np.pad(cepstra - self._sum / self._count, ((NEIGHBOURS, NEIGHBOURS), (0, 0)), "edge")
        spliced = sliding_window_view(padded, (2 * NEIGHBOURS + 1, BANDS))[loud].reshape(loud.sum(), -1)
        frames = spliced @ self._transform[:, :-1].T + self._transform[:, -1]
        fits = (self._constants + frames @ self._slopes.T - frames**2 @ self._precisions.T / 2) / TEMPERATURE
        shares = np.exp(fits - np.logaddexp.reduce(fits, axis=1, keepdims=True))
        counts = shares.sum(axis=0)[:, np.newaxis]
        departures = shares.T @ frames - counts * self._slopes / self._precisions
        return np.ravel(departures * np.sqrt(self._precisions / (counts + RELEVANCE)))


def _kaldi_arrays(path: Path) -> Iterator[Array]:
    """The vectors and matrices in one of Kaldi's binary files. Each size follows a byte that gives its length."""
    data, at = path.read_bytes(), 0
    while found := re.compile(rb"FV \x04|FM \x04").search(data, at):
        layout = "<i" if found[0].startswith(b"FV") else "<ixi"
        shape, at = struct.unpack_from(layout, data, found.end()), found.end() + struct.calcsize(layout)
        yield (array := np.frombuffer(data, "<f4", np.prod(shape), at).reshape(shape))
        at += array.nbytes


def _frames(samples: Array, length: int) -> Array:
    frames = sliding_window_view(samples, length)[::HOP]
    return np.asarray(frames - frames.mean(axis=1, keepdims=True))


def _cepstra(frames: Array) -> Array:
    emphasised = frames - 0.97 * np.hstack([frames[:, :1], frames[:, :-1]])
    power = np.abs(np.fft.rfft(emphasised * np.hanning(WINDOW) ** 0.85, 512)) ** 2
    return np.asarray(np.log1p(power @ _BANK) @ _TO_CEPSTRA)


def _pitches(frames: Array) -> Array:
    """By the autocorrelation of the lowest harmonics. A frame counts for more, the more periodic it is."""
    hertz, (longest, shortest) = np.fft.rfftfreq(2048, 1 / RATE), (RATE / np.exp(PITCHES[[0, -1]])).astype(int)
    harmonics = np.abs(np.fft.rfft(frames * np.hanning(PITCH_WINDOW), 2048)) * ((hertz > 60) & (hertz < 1500))
    correlation = np.fft.irfft(harmonics)
    by_period = correlation[:, shortest:longest] / (correlation[:, :1] + 1e-12)
    pitch, periodic = np.log(RATE / (shortest + by_period.argmax(axis=1))), by_period.max(axis=1).clip(0) ** 4
    histogram = periodic @ np.exp(-(((pitch[:, np.newaxis] - PITCHES) / PITCH_SPREAD) ** 2) / 2)
    return np.asarray(histogram / (np.linalg.norm(histogram) + 1e-12))
