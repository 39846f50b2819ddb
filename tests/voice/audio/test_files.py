import os
import subprocess
import tracemalloc

import numpy as np
import pytest
import soundfile

from voice.audio.files import length_in_seconds, read_blocks
from voice.errors import VoiceError

SECONDS = 3


def sweep(rate=16_000):
    """A rising tone, so that a block dropped, repeated or at the wrong rate spoils the likeness."""
    time = np.arange(SECONDS * rate) / rate
    return (0.3 * np.sin(2 * np.pi * (200 + 300 * time) * time)).astype("float32")


def read(path):
    return np.concatenate(list(read_blocks(path)))


def assert_is_the_sweep(samples):
    assert samples.dtype == np.float32
    assert len(samples) == pytest.approx(SECONDS * 16_000, abs=2_000)
    match = np.fft.irfft(np.fft.rfft(samples, 1 << 17) * np.fft.rfft(sweep(), 1 << 17).conj())
    assert np.abs(match).max() / np.sum(sweep() ** 2) == pytest.approx(1, abs=0.06)


@pytest.fixture
def saved_as(tmp_path):
    def save(name, options=""):
        soundfile.write(tmp_path / "source.wav", sweep(), 16_000)
        command = ["ffmpeg", "-v", "error", "-i", tmp_path / "source.wav", *options.split(), f"file:{tmp_path / name}"]
        subprocess.run(command, check=True)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("telephone.wav", "-ar 8000 -c:a pcm_mulaw"),
        ("studio.wav", "-ar 96000 -c:a pcm_s24le"),
        ("one-silent.wav", "-af pan=stereo|c1=c0"),
        ("one-inverted.flac", "-af pan=stereo|c0=c0|c1=-1*c0"),
        ("surround.wav", "-af pan=5.1|c2=c0"),
        ("chat.ogg", "-c:a libopus -ar 48000"),
        ("José's memo.m4a", "-ar 44100"),
        ("-http:browser.webm", "-c:a libopus -ar 48000"),
        ("really-mp3.wav", "-f mp3 -ar 44100 -q:a 2 -write_xing 0"),
        ("really-wav.raw", "-f wav"),
        ("really-m4a.mp3", "-f ipod"),
    ],
)
def test_a_take_is_the_same_however_it_was_saved(saved_as, name, options):
    assert_is_the_sweep(read(saved_as(name, options)))


@pytest.mark.parametrize("name", ["take.flac", "take.m4a"])
def test_the_length_is_known_beforehand(saved_as, name):
    assert length_in_seconds(saved_as(name)) == pytest.approx(SECONDS, abs=0.1)


def test_talkers_on_separate_channels_are_both_kept(tmp_path):
    left, right = sweep(), sweep()[::-1] / 4
    soundfile.write(tmp_path / "two.wav", np.column_stack([left, right]), 16_000, "FLOAT")
    assert read(tmp_path / "two.wav") == pytest.approx((left + right) / 2, abs=1e-5)


def test_a_killed_recorder_leaves_a_header_of_no_length(saved_as):
    path = saved_as("killed.wav")
    raw = path.read_bytes()
    size = raw.index(b"data") + 4
    path.write_bytes(raw[:size] + bytes(4) + raw[size + 4 :])
    assert_is_the_sweep(read(path))


def test_samples_that_are_not_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "odd.wav", np.array([0.5, np.nan, np.inf, -0.5]), 16_000, "FLOAT")
    assert list(read(tmp_path / "odd.wav")) == [0.5, 0, 0, -0.5]


def test_without_ffmpeg_an_mp3_is_read_and_a_memo_names_the_cure(saved_as, monkeypatch):
    song, memo = saved_as("song.mp3", "-ar 44100"), saved_as("memo.m4a")
    monkeypatch.setenv("PATH", "")
    assert_is_the_sweep(read(song))
    with pytest.raises(VoiceError, match=r"memo\.m4a.*install ffmpeg"):
        read(memo)


def test_a_long_file_streams_in_constant_memory(tmp_path):
    soundfile.write(tmp_path / "long.wav", np.zeros((120 * 44_100, 2), "int16"), 44_100)
    tracemalloc.start()
    length = sum(map(len, read_blocks(tmp_path / "long.wav")))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert length == 120 * 16_000
    assert peak < 3e6


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda path: None, "(No such file|File not found)"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.mkdir(), "is a folder"),
        pytest.param(lambda path: os.mkfifo(path), "not an ordinary file", marks=pytest.mark.linux),
        pytest.param(
            lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(2000)), "not audio", marks=pytest.mark.ffmpeg
        ),
        (lambda path: soundfile.write(path, np.zeros(100), 1), "at 1 Hz"),
    ],
)
def test_a_file_that_cannot_be_heard_is_named_with_the_reason(tmp_path, make, complaint):
    make(tmp_path / "take.wav")
    with pytest.raises(VoiceError, match=rf"take\.wav.*{complaint}"):
        read(tmp_path / "take.wav")


def test_damage_part_of_the_way_through_is_reported(saved_as):
    path = saved_as("cut.flac")
    raw = path.read_bytes()
    path.write_bytes(raw[: len(raw) // 2] + bytes(3000) + raw[-3000:])
    with pytest.raises(VoiceError, match="damaged"):
        read(path)


def test_a_playlist_cannot_pull_in_other_files(saved_as, tmp_path):
    saved_as("other.m4a")
    (tmp_path / "list.m4a").write_text("ffconcat version 1.0\nfile other.m4a\n")
    with pytest.raises(VoiceError, match="not audio"):
        read(tmp_path / "list.m4a")


@pytest.mark.parametrize(
    "options", ["", "-af pan=2c|c0=c0|c1=c0 -ar 44100 -c:a pcm_s24le", "-c:a pcm_f32le", "-c:a pcm_u8"]
)
@pytest.mark.parametrize("length", [0, 4096, 30_001, 0xFFFF_FFFF])
def test_a_wav_is_heard_whole_whatever_length_its_header_gives(saved_as, monkeypatch, options, length):
    path = saved_as("cut off.wav", options)
    raw = bytearray(path.read_bytes())
    at = raw.index(b"data") + 4
    raw[at : at + 4], raw[4:8] = length.to_bytes(4, "little"), min(at + length - 4, 2**32 - 1).to_bytes(4, "little")
    path.write_bytes(raw)
    monkeypatch.setenv("PATH", "")
    assert_is_the_sweep(read(path))
    assert length_in_seconds(path) == pytest.approx(SECONDS)


@pytest.mark.parametrize("tail", [b"LIST\0\x10\0\0" + b"x" * 4096, b"id3 \4\0\0\0abcd", b"TAG" + b"x" * 125], ids=len)
def test_what_follows_the_sound_in_a_wav_is_not_heard(saved_as, tail):
    path = saved_as("tagged.wav")
    path.write_bytes(path.read_bytes() + tail)
    assert len(read(path)) == SECONDS * 16_000


@pytest.mark.parametrize("length", [0, 4096])
def test_an_rf64_wav_that_was_cut_off_is_heard_whole(saved_as, length):
    path = saved_as("cut off.wav", "-rf64 always")
    raw = path.read_bytes()
    path.write_bytes(raw[:20] + length.to_bytes(8, "little") * 2 + bytes(8) + raw[44:])
    assert_is_the_sweep(read(path))


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("options", ["w64", "wav", "wav -rf64 always", "aiff", "caf", "au", "flac", "ogg"])
def test_a_file_that_was_written_to_a_pipe_is_heard_whole_and_quietly(saved_as, capfd, options):
    path = saved_as("take.wav")
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", *options.split(), "-"]
    path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    assert_is_the_sweep(read(path))
    assert capfd.readouterr() == ("", "")
