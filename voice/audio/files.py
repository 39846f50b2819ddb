"""Audio files as people have them, known by their contents and streamed in constant memory."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from voice.audio.conversion import Converter, Samples
from voice.audio.wav_header import with_true_length
from voice.errors import VoiceError

BLOCK_SECONDS = 0.5
RATES = range(4_000, 768_001)
MOST_CHANNELS = 64

# Containers only: a playlist would have ffmpeg open other files, or the network.
FFMPEG_FORMATS = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,flac,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"
FFMPEG_INPUT = ("-v", "error", "-protocol_whitelist", "file", "-format_whitelist", FFMPEG_FORMATS)
PROBE_SECONDS = 30


@dataclass(frozen=True)
class _Track:
    rate: int
    channels: int
    seconds: float | None
    frames: Iterator[Samples]


def read_blocks(path: Path) -> Iterator[Samples]:
    """The file's sound as mono float32 at 16 kHz, about half a second at a time."""
    with _open(path) as track:
        converter = Converter(track.rate, track.channels)
        for frames in track.frames:
            yield converter.convert(frames)
        yield converter.finish()


def length_in_seconds(path: Path) -> float | None:
    """None if the file does not say, as a browser's recording does not."""
    with _open(path) as track:
        return track.seconds


@contextmanager
def _open(path: Path) -> Iterator[_Track]:
    with ExitStack() as opened:
        try:
            _check_is_a_file(path)
            track = _open_with_soundfile(path, opened) or _open_with_ffmpeg(path)
        except OSError as error:
            raise VoiceError(f"Cannot read {path}: {error.strerror}. Check the name and its permissions.") from error
        if track.rate not in RATES or not 1 <= track.channels <= MOST_CHANNELS:
            raise VoiceError(
                f"{path} claims {track.channels} channels at {track.rate} Hz. "
                f"Save it with at most {MOST_CHANNELS} channels, at {RATES[0]} to {RATES[-1]} Hz."
            )
        yield track


def _check_is_a_file(path: Path) -> None:
    size = path.stat().st_size
    if path.is_dir():
        raise VoiceError(f"{path} is a folder. Name the audio files inside it.")
    if not path.is_file():
        raise VoiceError(f"{path} is not an ordinary file. Save the audio to a file first.")
    if not size:
        raise VoiceError(f"{path} is empty. Record or copy it again.")


def _open_with_soundfile(path: Path, opened: ExitStack) -> _Track | None:
    # Given a name, soundfile would believe its extension.
    descriptor = opened.enter_context(path.open("rb")).fileno()
    nameless = opened.enter_context(open(descriptor, "rb", closefd=False))  # noqa: SIM115
    try:
        file = opened.enter_context(_ForwardOnly(with_true_length(nameless)))
    except soundfile.SoundFileError:
        return None
    # libsndfile stops at the length in the header, which may be missing, and in many an MP3 is only a guess.
    if (not file.frames or file.format == "MP3") and _has_ffmpeg():
        return None
    seconds = file.frames / file.samplerate if file.frames < 2**62 else None
    return _Track(file.samplerate, file.channels, seconds, _frames_from_soundfile(path, file))


class _ForwardOnly(soundfile.SoundFile):  # type: ignore[misc]
    """soundfile seeks after every read if it can, which garbles MP3 and fails on a file that was cut short."""

    def seekable(self) -> bool:
        return False


def _frames_from_soundfile(path: Path, file: soundfile.SoundFile) -> Iterator[Samples]:
    try:
        while len(frames := file.read(int(file.samplerate * BLOCK_SECONDS), "float32", always_2d=True)):
            yield frames
    except soundfile.SoundFileError as error:
        raise _damaged(path) from error


def _has_ffmpeg() -> bool:
    return bool(shutil.which("ffmpeg") and shutil.which("ffprobe"))


def _open_with_ffmpeg(path: Path) -> _Track:
    if not _has_ffmpeg():
        raise VoiceError(
            f"{path} is not WAV, FLAC, AIFF, Ogg or MP3. If it is other audio, such as a voice memo, install ffmpeg "
            "(apt install ffmpeg, brew install ffmpeg or winget install ffmpeg)."
        )
    wanted = ("-select_streams", "a:0", "-show_entries", "stream=sample_rate,channels:format=duration", "-of", "json")
    command = ["ffprobe", *FFMPEG_INPUT, *wanted, f"file:{path}"]
    try:
        facts = json.loads(subprocess.run(command, capture_output=True, check=True, timeout=PROBE_SECONDS).stdout)
        rate, channels = int(facts["streams"][0]["sample_rate"]), int(facts["streams"][0]["channels"])
    except (subprocess.SubprocessError, LookupError, ValueError) as error:
        raise VoiceError(f"{path} is not audio, or is damaged. Give a recording, such as a WAV or an M4A.") from error
    seconds = float(facts.get("format", {}).get("duration", 0)) or None
    return _Track(rate, channels, seconds, _frames_from_ffmpeg(path, rate, channels))


def _frames_from_ffmpeg(path: Path, rate: int, channels: int) -> Iterator[Samples]:
    output = ("-map", "0:a:0", "-ar", str(rate), "-ac", str(channels), "-f", "f32le", "-")
    command = ["ffmpeg", "-nostdin", *FFMPEG_INPUT, "-i", f"file:{path}", *output]
    frame_bytes = 4 * channels
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as ffmpeg:
        assert ffmpeg.stdout
        while raw := ffmpeg.stdout.read(int(rate * BLOCK_SECONDS) * frame_bytes):
            if len(raw) % frame_bytes:
                raise _damaged(path)
            yield np.frombuffer(raw, "<f4").reshape(-1, channels)
    if ffmpeg.returncode:
        raise _damaged(path)


def _damaged(path: Path) -> VoiceError:
    return VoiceError(f"{path} is damaged part of the way through. Copy or export it again.")
