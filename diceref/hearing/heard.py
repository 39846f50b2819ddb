from dataclasses import dataclass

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
