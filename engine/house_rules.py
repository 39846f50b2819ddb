"""House rules, kept as a set of switches that are each written NAME or NAME=VALUE."""

import re

LONGEST_WORDS = 60


def switched(rules: frozenset[str], name: str, value: str | None, on: bool) -> frozenset[str]:
    others = frozenset(rule for rule in rules if rule.partition("=")[0] != name)
    return others | {f"{name}={value}" if value else name} if on else others


def values_in(rules: frozenset[str]) -> dict[str, str]:
    """Those of the rules that have a value."""
    return {name: value for name, _, value in (rule.partition("=") for rule in sorted(rules)) if value}


def number_in(rules: frozenset[str], name: str, usual: int) -> int:
    return int(values_in(rules).get(name, usual))


def up_to(most: int) -> tuple[str, ...]:
    """The values of a rule that takes a number."""
    return tuple(map(str, range(1, most + 1)))


def quoted(words: str) -> str:
    """A table's own words as a value. They hold no quotes themselves, so a list of rules can be split again."""
    return '"' + " ".join(re.sub(r'["“”]', " ", words).split()).rstrip(".!,; ") + '"'


def words_in(value: str | None) -> str:
    """Empty unless the value is a table's own words."""
    return value[1:-1] if value and value == quoted(value) else ""
