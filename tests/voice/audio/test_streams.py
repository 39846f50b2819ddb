"""What the virtual room cannot stage, by calling the callbacks as PortAudio would."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from voice.audio import streams
from voice.audio.devices import Devices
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


@pytest.mark.parametrize(("system", "cure"), [("win32", "let desktop apps use it"), ("linux", "Plug one in")])
def test_a_microphone_that_will_not_open_gets_its_systems_cure(portaudio, monkeypatch, system, cure):
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform=system))
    portaudio.devices[0]["takes"] = None
    with pytest.raises(NoMicrophone, match=cure):
        Microphone(None).open()


def test_sound_that_comes_in_lumps_does_not_shift_when_a_reply_began(portaudio, monkeypatch):
    """The echo guard places a reply by how much had been captured when it was sent."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(streams, "time", clock)
    with Microphone("Headset") as microphone:
        for block in range(1, 50):
            clock.now = block * streams.BLOCK_SECONDS
            for _ in range(10 * (block % 10 == 0)):
                portaudio.capture(FINE)
            assert 0 <= block * 320 - microphone.backlog - microphone.undelivered <= 320


def test_sound_that_comes_in_lumps_does_not_trip_the_watchdog(portaudio):
    """The watchdog's own loop, on a clock that runs ten seconds of lumps and then two of nothing."""
    devices, clock, news = Devices(Microphone("Headset"), streams.Loudspeaker(None)), SimpleNamespace(now=0), []

    def tick(seconds):
        for clock.now in range(clock.now + 1, clock.now + 1 + round(100 * seconds)):  # noqa: B020
            for _ in range(10 * (clock.now % 20 == 0 and clock.now <= 1000)):
                portaudio.capture(FINE)
        news.extend([] if devices.news.empty() else [(devices.news.get(), clock.now > 1000)])
        return clock.now > 1200

    devices._closed = SimpleNamespace(wait=tick)
    with devices.microphone:
        devices._watch_for_loss()
    assert news == [("microphone_lost", True)]
