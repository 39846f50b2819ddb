"""A pretrained voice encoder, to set beside the default: Resemblyzer's, run in numpy from its `pretrained.pt`."""

import pickle
import tomllib
from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import expit

from voice.audio.conversion import RATE, Samples
from voice.speakers.voiceprints import HOP, WINDOW, Array, Voiceprint, Voiceprinter

WEIGHTS_FILE = Path(__file__).with_name("encoder.toml")
LAYERS, BANDS, LEVEL = 3, 40, 10 ** (-30 / 20)


class Encoder(Voiceprinter):
    """Its embedding stands in for the timbre."""

    def __init__(self, checkpoint: Path) -> None:
        super().__init__(None)
        self.weights = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["encoder"]
        self._state, self._bank = _tensors(checkpoint), _slaney_bank()

    def __call__(self, samples: Samples) -> Voiceprint:
        padded = np.pad(samples * LEVEL / (samples.std() + 1e-9), WINDOW // 2)
        frames = sliding_window_view(padded, WINDOW)[::HOP] * np.hanning(WINDOW + 1)[:-1]
        signal = (np.abs(np.fft.rfft(frames)) ** 2 @ self._bank).astype(np.float32)
        for layer in range(LAYERS):
            signal = self._lstm(signal, layer)
        embedding = (self._state["linear.weight"] @ signal[-1] + self._state["linear.bias"]).clip(0)
        return super().__call__(samples)._replace(timbre=embedding / (np.linalg.norm(embedding) + 1e-9))

    def _lstm(self, signal: Array, layer: int) -> Array:
        of_input, of_state, *biases = (
            self._state[f"lstm.{name}_l{layer}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        cell, outputs = np.zeros(of_state.shape[1], np.float32), [np.zeros(of_state.shape[1], np.float32)]
        for step in signal @ of_input.T + sum(biases):
            admit, keep, new, show = (step + of_state @ outputs[-1]).reshape(4, -1)
            cell = expit(keep) * cell + expit(admit) * np.tanh(new)
            outputs.append(expit(show) * np.tanh(cell))
        return np.array(outputs[1:])


def _slaney_bank() -> Array:
    """librosa's mel scale, which is linear up to 1 kHz."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2000) / step, BANDS + 2)
    edges = sliding_window_view(np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15))), 3)
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    return np.array([np.interp(hertz, each, (0, 2 / (each[2] - each[0]), 0)) for each in edges]).T


class _Unpickler(pickle.Unpickler):
    """It runs nothing from the file. A tensor is left as its storage's key, its offset and its shape."""

    def find_class(self, module: str, name: str) -> Any:
        return OrderedDict if name == "OrderedDict" else lambda *parts: parts[:3]

    def persistent_load(self, storage: Any) -> Any:
        return storage[2]


def _tensors(checkpoint: Path) -> dict[str, Array]:
    """PyTorch's older format is five pickles, and then each storage after its length."""
    with checkpoint.open("rb") as file:
        *_, saved, keys = (_Unpickler(file).load() for _ in range(5))
        stored = {key: np.frombuffer(file.read(4 * int.from_bytes(file.read(8), "little")), "<f4") for key in keys}
    return {
        name: stored[key][offset : offset + np.prod(shape)].reshape(shape)
        for name, (key, offset, shape) in saved["model_state"].items()
    }
