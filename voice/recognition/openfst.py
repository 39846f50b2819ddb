"""The two corners of OpenFst's binary format that are needed to give a Vosk model a grammar of our own."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

MAGIC = 2125659606
HAS_SYMBOLS = (1, 2)
EXPANDED_MUTABLE_AND_SORTED = 0x10000003


class Arc(NamedTuple):
    heard: int
    written: int
    cost: float
    target: int


@dataclass(frozen=True)
class Vocabulary:
    numbers: dict[str, int]
    costs: dict[str, float]
    """How rare each word is in English, in nats, the commonest first."""


def read_vocabulary(path: Path) -> Vocabulary:
    """Read the words of an n-gram model. Raises ValueError or struct.error if the file is anything else."""
    with path.open("rb") as file:
        magic, kind, _, (_, flags, *_) = _unpack(file, "i"), _text(file), _text(file), _unpack(file, "iiQqqq")
        if (magic, kind) != ((MAGIC,), "ngram"):
            raise ValueError("not an n-gram model")
        *_, numbers = (_symbols(file) for flag in HAS_SYMBOLS if flags & flag)
        states, arcs, finals = _unpack(file, "QQQ")
        bitmaps = sum((bits + 63) // 64 * 8 for bits in (2 * states + 1, arcs + states + 1, states))
        words_at = file.tell() + bitmaps + 4 * (states + 1)
    labels = np.fromfile(path, "<i4", len(numbers), offset=words_at)
    costs = np.fromfile(path, "<f4", len(numbers), offset=words_at + 4 * (arcs + states + 1 + finals))
    # The first state has no history, and its arcs are sorted, so they end where the labels start again.
    unigrams = int(np.argmax(np.diff(labels) < 0)) + 1
    words = {number: word for word, number in numbers.items()}
    commonest = np.argsort(costs[:unigrams], kind="stable")
    return Vocabulary(
        numbers, dict(zip(map(words.__getitem__, labels[commonest].tolist()), costs[commonest].tolist(), strict=True))
    )


def transducer(arcs: Sequence[Sequence[Arc]], endings: Mapping[int, float]) -> bytes:
    """The file for a transducer that starts in state 0."""
    header = (MAGIC, 6, b"vector", 8, b"standard", 2, 0, EXPANDED_MUTABLE_AND_SORTED, 0, len(arcs), 0)
    parts = [struct.pack("<ii6si8siiQqqq", *header)]
    for state, leaving in enumerate(arcs):
        parts.append(struct.pack("<fq", endings.get(state, inf), len(leaving)))
        parts += [struct.pack("<iifi", *arc) for arc in sorted(leaving)]
    return b"".join(parts)


def _symbols(file: BinaryIO) -> dict[str, int]:
    _, _, (_, count) = _unpack(file, "i"), _text(file), _unpack(file, "qq")
    return {_text(file): int.from_bytes(file.read(8), "little") for _ in range(count)}


def _text(file: BinaryIO) -> str:
    (length,) = struct.unpack("<i", file.read(4))
    return file.read(length).decode()


def _unpack(file: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(f"<{layout}", file.read(struct.calcsize(f"<{layout}")))
