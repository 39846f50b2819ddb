from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lexicon.meanings import Meaning
from lexicon.parser import Interpretation

if TYPE_CHECKING:
    from voice.audio.conversion import Samples


@dataclass(frozen=True)
class Heard:
    """One utterance, with its times in seconds on the audio's own clock."""

    text: str
    meaning: Meaning
    """If it stood alone."""
    start: float
    end: float
    readings: Sequence[Interpretation] = ()
    """Each move that it may have been, with its chance by sound and wording together."""
    voices: Mapping[str | None, float] = field(default_factory=dict)
    """The likelihood of each player's voice, and under None of anybody else's. It is empty if nothing is known."""
    sound: "Samples | None" = field(default=None, compare=False, repr=False)
    take_began: float = 0
    """On the same clock, which several files may share."""
