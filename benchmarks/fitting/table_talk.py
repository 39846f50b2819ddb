"""The sentences that the second hearing leans towards: those that the judge of sentences is trained on."""

import re
from random import Random

from benchmarks import corpus
from benchmarks.sentences import PLAYERS, example_of, sentences
from diceref.hearing.table_talk import PLAYER


def table_talk() -> list[str]:
    chance = Random(0)
    texts = [example_of(each, each.situations[0], chance).text for each in sentences("training")]
    texts += [way for ways in corpus.claims() for way in ways[:2]]
    # Else the wake word would be no likelier than "roughly" or "rest".
    texts += [f"{call} {opening}" for call in ("referee", "ref", "hey ref") for opening in ("what", "who", "how")] * 5
    return sorted(" ".join(PLAYER if word in PLAYERS else word.lower() for word in _words(text)) for text in texts)


def _words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z']+", re.sub(f"({'|'.join(PLAYERS)})'s", r"\1 is", text))
