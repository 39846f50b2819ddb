"""How well natural sentences are understood: `python -m benchmarks.language`. It reports on the held-out sentences."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from benchmarks.sentences import Example, Sentence, example_of, same_effect, sentences
from diceref.understanding import parse
from engine.actions import Name
from engine.games.three_man.moves import GiveDoubles
from lexicon.context import Context
from lexicon.meanings import Either, Likely, Meaning, Move, Question, TableTalk, Unclear
from lexicon.parser import parse_phrase

MOVE_OUTCOMES, TALK_OUTCOMES = ("right", "asked", "lost", "wrong"), ("ignored", "answered", "moved")


def unseen(held_out: Iterable[Sentence], training: Iterable[Sentence]) -> list[Sentence]:
    """Many held-out sentences have since been written again for training."""
    seen = re.compile("|".join(sentence.as_regex() for sentence in training))
    return [sentence for sentence in held_out if not seen.fullmatch(sentence.text)]


def examples(written: Iterable[Sentence], punctuated: bool = True) -> Iterator[Example]:
    """Each sentence once, in one of its situations."""
    random = Random(0)
    for sentence in written:
        example = example_of(sentence, random.choice(sentence.situations), random)
        yield example if punctuated else replace(example, text=example.text.replace(",", "").lower())


def outcome(example: Example, meaning: Meaning) -> str:
    asks = isinstance(meaning, Likely | Unclear | Either | Question)
    if example.meaning == TableTalk():
        return "ignored" if meaning == TableTalk() else "answered" if asks else "moved"
    match meaning, example.context.asking:
        case Move((Name((drinker, roller)),)), "doubles":
            meaning = Move((GiveDoubles(drinker, roller),))
    if same_effect(meaning, example.meaning) or (asks and isinstance(example.meaning, Unclear)):
        return "right"
    return "lost" if meaning == TableTalk() else "asked" if asks else "wrong"


def tally(tried: Iterable[Example], understand: Callable[[str, Context], Meaning] = parse) -> Counter[str]:
    return Counter(outcome(example, understand(example.text, example.context)) for example in tried)


def in_brief(count: Counter[str]) -> str:
    parts = []
    for name, outcomes in (("moves", MOVE_OUTCOMES), ("remarks", TALK_OUTCOMES)):
        total = sum(count[each] for each in outcomes)
        parts.append(f"{total} {name}: " + ", ".join(f"{count[each] / total:.1%} {each}" for each in outcomes))
    return "; ".join(parts)


def main() -> None:
    kept = unseen(held_out := sentences("held-out"), sentences("training"))
    print(f"{len(held_out) - len(kept)} of {len(held_out)} held-out sentences also occur in training, and are dropped.")
    for name, understand in (("whole phrases only", parse_phrase), ("diceref", parse)):
        for punctuated in (True, False):
            tried, started = list(examples(kept, punctuated)), time.process_time()
            count = tally(tried, understand)
            each = (time.process_time() - started) / len(tried) * 1000
            print(f"{name}, {'typed' if punctuated else 'no punctuation'} ({each:.1f} ms each): {in_brief(count)}")


if __name__ == "__main__":
    main()
