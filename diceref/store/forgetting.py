"""Taking a person's name out of a saved evening. Their seat and their moves stay, so the evening opens whole."""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any

from diceref.evening.regulars import FORGOTTEN
from diceref.store.codec import sealed, unsealed
from engine.table import as_spoken
from lexicon.words import locate_words, words_of

_OWN_WORDS = {"kind", "game", "rule", "value", "unit", "reason", "also", "rulings", "house_rules", "shout"}
"""Fields that hold diceref's own words, which may be somebody's name too, as Mia is."""


class Forgetting:
    """Rewrites the stored texts of one evening, in whichever format they are."""

    def __init__(self, name: str, texts: Iterable[str]) -> None:
        """`texts` hold the evening's tables, the latest last. They give the person's other names and nicknames."""
        names: dict[int, list[str]] = {}
        for text in texts:
            for player, held in _names_in(unsealed(text)):
                names[player] = [*(each for each in names.get(player, ()) if each != held), held]
        theirs = {player for player, held in names.items() if as_spoken(held[-1]) == as_spoken(name)}
        # Other people keep their names, even one that has this name in it or that this person once had.
        self._new = {each: each for player, held in names.items() if player not in theirs for each in held}
        self._new = {old: new for old, new in self._new.items() if as_spoken(old) != as_spoken(name)}
        unused = (new for number in count(1) if (new := f"{FORGOTTEN} {number}") not in self._new)
        spoken = {as_spoken(each): each for each in self._new}
        for old in (*(each for player in sorted(theirs) for each in reversed(names[player])), name):
            self._new.setdefault(old, spoken.get(as_spoken(old)) or next(unused))
            spoken.setdefault(as_spoken(old), self._new[old])
        self._spoken = spoken
        self._longest_first = sorted(((words_of(old), old) for old in self._new), key=lambda each: -len(each[0]))

    def __call__(self, text: str) -> str:
        return sealed(self._rewritten(unsealed(text)))

    def _rewritten(self, stored: Any) -> Any:
        if isinstance(stored, list):
            return [self._rewritten(each) for each in stored]
        if isinstance(stored, dict) and not isinstance(stored.get("of"), str):
            return {key: each if key in _OWN_WORDS else self._rewritten(each) for key, each in stored.items()}
        return self._without_the_name(stored) if isinstance(stored, str) else stored

    def _without_the_name(self, text: str) -> str:
        if whole := self._new.get(text) or self._spoken.get(as_spoken(text)):
            return whole if whole.startswith(FORGOTTEN) else text
        words, at, pieces, done = locate_words(text), 0, [], 0
        plain = tuple(re.sub("'s$", "", word.plain) for word in words)
        while at < len(words):
            said, old = next(
                (each for each in self._longest_first if each[0] and plain[at : at + len(each[0])] == each[0]), ((), "")
            )
            if said and self._new[old] != old:
                possessive = "'s" if words[at + len(said) - 1].plain.endswith("'s") else ""
                pieces += [text[done : words[at].start], self._new[old], possessive]
                done = words[at + len(said) - 1].end
            at += len(said) or 1
        return "".join([*pieces, text[done:]])


def _names_in(stored: Any) -> list[tuple[int, str]]:
    """Each player's nicknames and then their name, at the table that a stored value is or holds."""
    value = stored.get("of", stored)
    table = value.get("table", value)
    if "seats" not in table:
        return []
    everyone = table["seats"].get("everyone") or [name for name, _ in table["drinks"]["of"]]
    nicknames = [(player["of"], nickname) for nickname, player in table["seats"].get("nicknames", ())]
    return [*nicknames, *enumerate(everyone, 1)]
