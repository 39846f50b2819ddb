"""The sentences that the second hearing leans towards: those that the parser and the follower learn from."""

import re
from random import Random

from benchmarks import corpus
from benchmarks.evenings.rewording import wordings
from benchmarks.sentences import PLAYERS, example_of, sentences
from diceref.hearing.table_talk import PLAYER
from lexicon.rulebook.topics import topics


def table_talk() -> list[str]:
    chance = Random(0)
    texts = [example_of(each, each.situations[0], chance).text for each in sentences("training")]
    texts += [way for ways in corpus.claims() for way in ways[:2]]
    texts += [re.sub(r"{\d}", PLAYERS[0], line) for each in wordings() for line in each.lines if _is_plain(line)]
    texts += [f"referee {example}" for topic in topics() for example in topic.examples]
    # Else the wake word would be no likelier than "roughly" or "rest".
    texts += [f"{call} {opening}" for call in ("referee", "ref", "hey ref") for opening in ("what", "who", "how")] * 5
    return sorted(" ".join(PLAYER if word in PLAYERS else word.lower() for word in _words(text)) for text in texts)


def _is_plain(line: str) -> bool:
    """Only players are left to fill in."""
    return not re.search(r"{\D", line)


def _words(text: str) -> list[str]:
    return re.findall(r"[A-Za-z']+", re.sub(f"({'|'.join(PLAYERS)})'s", r"\1 is", text))
