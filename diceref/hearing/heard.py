from dataclasses import dataclass

from lexicon.meanings import Meaning


@dataclass(frozen=True)
class Heard:
    """One utterance, with its times in seconds on the audio's own clock."""

    text: str
    meaning: Meaning
    start: float
    end: float
