"""What the virtual room cannot stage, by calling the callbacks as PortAudio would."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from voice.audio import streams
from voice.audio.streams import Microphone
from voice.errors import NoMicrophone

FINE, OVERFLOWED = SimpleNamespace(input_overflow=False), SimpleNamespace(input_overflow=True)


class PortAudio:
    """Devices that open only at their own rate and channel count."""

    PortAudioError = RuntimeError

    def __init__(self, *devices):
        self.devices = [
            {"index": index, "name": name, "default_samplerate": rate, "max_input_channels": most, "takes": takes}
            for index, (name, rate, most, takes) in enumerate(devices)
        ]

    def query_devices(self, kind=None):
        return self.devices[0] if kind else self.devices

    def InputStream(self, device, samplerate, channels, blocksize, callback, latency):
        if (samplerate, channels) != (self.devices[device]["default_samplerate"], self.devices[device]["takes"]):
            raise self.PortAudioError
        self.capture = lambda status: callback(np.full((blocksize, channels), 0.5, "float32"), blocksize, None, status)
        return SimpleNamespace(start=lambda: None, abort=lambda: None, close=lambda: None)


@pytest.fixture
def portaudio(monkeypatch):
    devices = PortAudio(
        ("Built-in", 48_000, 2, 2), ("Headset Pro", 8_000, 2, 1), ("Headset", 16_000, 1, 1), ("Array", 44_100, 6, 6)
    )
    monkeypatch.setattr(streams, "portaudio", lambda: devices)
    return devices


@pytest.mark.parametrize(("wanted", "name"), [(None, "Built-in"), ("PRO", "Headset Pro"), ("headset", "Headset")])
def test_a_device_is_chosen_by_part_of_its_name_and_the_whole_name_wins(portaudio, wanted, name):
    assert Microphone(wanted).find()["name"] == name


@pytest.mark.parametrize("name", ["Built-in", "Headset Pro", "Array"])
def test_any_rate_and_channel_count_comes_out_as_mono_at_16_khz(portaudio, name):
    with Microphone(name) as microphone:
        for _ in range(100):
            portaudio.capture(FINE)
        samples = np.concatenate([microphone.read(0).samples for _ in range(100)])
    assert len(samples) == pytest.approx(32_000, rel=0.1)
    assert samples[-1] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("statuses", [[FINE, OVERFLOWED], [FINE] * 2_000], ids=["in the device", "in the queue"])
def test_an_overflow_is_a_gap_and_listening_resumes_in_the_present(portaudio, statuses):
    with Microphone("Headset") as microphone:
        for status in statuses:
            portaudio.capture(status)
        assert microphone.backlog <= streams.QUEUE_SECONDS * 16_000
        assert microphone.read(0).lost
        portaudio.capture(FINE)
        assert (microphone.read(0).lost, microphone.backlog) == (0, 0)


def test_without_portaudio_the_cure_is_named(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(NoMicrophone, match="libportaudio2"):
        Microphone(None).find()
