from collections.abc import Mapping
from dataclasses import dataclass, field

from lexicon.meanings import Meaning


@dataclass(frozen=True)
class Heard:
    """One utterance, with its times in seconds on the audio's own clock."""

    text: str
    meaning: Meaning
    start: float
    end: float
    like_a_claim: bool = False
    """It was taken for table talk, but may well have been dice."""
    voices: Mapping[str | None, float] = field(default_factory=dict)
    """The likelihood of each player's voice, and under None of anybody else's. It is empty if nothing is known."""
