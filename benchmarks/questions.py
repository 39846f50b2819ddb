"""How often a typed question gets the right answer: `python -m benchmarks.questions`.

questions.tsv is model-written and model-labelled. `topics` lists those that would answer the question, as GAME/TOPIC if
they are another game's, or is "-" if it must be declined. Only the tuning part's misses are listed, so that nobody fits
the rule book to the held-out part.
"""

import csv
from collections import Counter
from pathlib import Path

from engine.table import open_table
from lexicon.context import Dialect
from lexicon.narrator import Narrator
from lexicon.rulebook import answer


def main() -> None:
    counts: Counter[tuple[str, str, str]] = Counter()
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            reply = answer(row["question"], open_table(row["game"], ("Ann", "Bob", "Cat")), Narrator(), Dialect(), "")
            topic = reply.topic if reply.game == row["game"] else f"{reply.game}/{reply.topic}"
            outcome = "declined" if not reply.known else "right" if topic in row["topics"].split("|") else "wrong"
            kind, wanted = ("to decline", "declined") if row["topics"] == "-" else ("to answer", "right")
            counts[row["part"], kind, outcome] += 1
            if row["part"] == "tuning" and outcome != wanted:
                print(f"{row['game']}: {row['question']!r} got {topic if reply.known else 'no answer'}")
    for (part, kind, outcome), count in sorted(counts.items()):
        print(f"{part:9} {kind:11} {outcome:9} {count:4}")


if __name__ == "__main__":
    main()
