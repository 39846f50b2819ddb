"""A recorder writes a WAV's length last, so one that was cut off leaves a length of zero, or one that is too short."""

import io
import struct
from typing import Any, BinaryIO

LONGEST = 0xFFFF_FFFF
_CHUNK = struct.Struct("<4sI")
"""A chunk starts with its name and its length, and is padded to an even length."""
_FIRST_CHUNK = 12
# A real file has a handful before its sound.
MOST_CHUNKS = 100


def with_true_length(file: BinaryIO) -> BinaryIO:
    """The file itself, or if its sound runs on past the length in its header, a view of it with that put right."""
    size, sound = file.seek(0, io.SEEK_END), _find_sound(file)
    runs_on = sound is not None and not _ends_at(file, sum(sound), size)
    file.seek(0)
    if sound is None or not runs_on:
        return file
    lengths = {4: size - 8, sound[0] - 4: size - sound[0]}
    return io.BufferedReader(
        _Patched(file, {at: struct.pack("<I", min(each, LONGEST)) for at, each in lengths.items()})
    )


def _find_sound(file: BinaryIO) -> tuple[int, int] | None:
    """Where the sound starts, and the length that the header gives it."""
    file.seek(0)
    if (start := file.read(_FIRST_CHUNK))[:4] != b"RIFF" or start[8:] != b"WAVE":
        return None
    for _ in range(MOST_CHUNKS):
        if len(header := file.read(_CHUNK.size)) < _CHUNK.size:
            break
        name, length = _CHUNK.unpack(header)
        if name == b"data":
            return file.tell(), length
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
        return self._file.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        start, read = self._file.tell(), self._file.read(len(buffer))
        buffer[: len(read)] = read
        for at, byte in self._bytes.items():
            if 0 <= at - start < len(read):
                buffer[at - start] = byte
        return len(read)
