"""A recorder writes a WAV's length last, so one that was cut off leaves a length of zero, or one that is too short."""

import io
import struct
from contextlib import suppress
from typing import Any, BinaryIO

LONGEST = 0xFFFF_FFFF
_CHUNK = struct.Struct("<4sI")
"""A chunk starts with its name and its length, and is padded to an even length."""
_FIRST_CHUNK = 12
_LONG_LENGTHS, _LONG_LENGTHS_AT = struct.Struct("<QQ"), _FIRST_CHUNK + _CHUNK.size
"""RF64, the WAV for more than 4 GB, keeps the lengths of the file and of its sound in its first chunk."""
# A real file has a handful before its sound.
MOST_CHUNKS = 100


def with_true_length(file: BinaryIO) -> BinaryIO:
    """A view of the file for libsndfile. If the sound runs on past the length in the header, that is put right."""
    size, sound = file.seek(0, io.SEEK_END), _find_sound(file)
    runs_on = sound is not None and not _ends_at(file, sum(sound), size)
    file.seek(0)
    is_long = file.read(4) == b"RF64"
    file.seek(0)
    if sound is None or not runs_on:
        return io.BufferedReader(_Patched(file, {}))
    whole, heard = size - _CHUNK.size, size - sound[0]
    if is_long:
        patches = {_LONG_LENGTHS_AT: _LONG_LENGTHS.pack(whole, heard)}
    else:
        patches = {at: struct.pack("<I", min(each, LONGEST)) for at, each in ((4, whole), (sound[0] - 4, heard))}
    return io.BufferedReader(_Patched(file, patches))


def _find_sound(file: BinaryIO) -> tuple[int, int] | None:
    """Where the sound starts, and the length that the header gives it."""
    file.seek(0)
    start = file.read(_LONG_LENGTHS_AT + _LONG_LENGTHS.size)
    if start[:4] not in (b"RIFF", b"RF64") or start[8:12] != b"WAVE":
        return None
    file.seek(_FIRST_CHUNK)
    for _ in range(MOST_CHUNKS):
        if len(header := file.read(_CHUNK.size)) < _CHUNK.size:
            break
        name, length = _CHUNK.unpack(header)
        if name == b"data":
            return file.tell(), length if start[:4] == b"RIFF" else int.from_bytes(start[-8:], "little")
        file.seek(length + length % 2, io.SEEK_CUR)
    return None


def _ends_at(file: BinaryIO, end: int, size: int) -> bool:
    """Whether what follows is no more sound: the end of the file, another chunk, or an MP3 tag."""
    for start in (end, end + 1):
        file.seek(start)
        if len(header := file.read(_CHUNK.size)) < _CHUNK.size:
            return True
        name, length = _CHUNK.unpack(header)
        is_chunk = name.rstrip().replace(b"_", b"").isalnum() and start + _CHUNK.size + length <= size
        if is_chunk or name.startswith((b"ID3", b"TAG")):
            return True
    return False


class _Patched(io.RawIOBase):
    """Reads like the file, but with other bytes at the places given."""

    def __init__(self, file: BinaryIO, patches: dict[int, bytes]) -> None:
        self._file = file
        self._bytes = {at + step: byte for at, patch in patches.items() for step, byte in enumerate(patch)}

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        # A length that was never filled in sends libsndfile to a place that cannot be. An error here would only be
        # printed, so the file stays where it is, as it does in C.
        with suppress(OSError, ValueError, OverflowError):
            self._file.seek(offset, whence)
        return self._file.tell()

    def readinto(self, buffer: Any) -> int:
        start, read = self._file.tell(), self._file.read(len(buffer))
        buffer[: len(read)] = read
        for at, byte in self._bytes.items():
            if 0 <= at - start < len(read):
                buffer[at - start] = byte
        return len(read)
