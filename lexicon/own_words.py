"""A table's own words for a house rule: "nine is waterfall"."""

import re
from collections.abc import Sequence

from engine.actions import SwitchHouseRule
from engine.house_rules import quoted
from lexicon.meanings import TableTalk
from lexicon.wording import load
from lexicon.words import NOT_MADE_OUT, words_of

MOST_WORDS_UNQUOTED = 6


def own_words_for(rule: str, text: str, players: Sequence[str]) -> SwitchHouseRule | TableTalk:
    """Without quotes they must look like a name, and not like a question or a remark: "nine is too much"."""
    if in_quotes := re.fullmatch(r"""["“'‘](.+)["”'’][.!]*""", text):
        return SwitchHouseRule(rule, True, quoted(in_quotes[1]))
    text = re.sub(r",? (please|thanks|now|instead|tonight|from now on)\W*$", "", text, flags=re.I)
    words, cues = words_of(text), load("phrases-house-rules")["not_own_words"]
    # "Seven is Bob's" is about one drink.
    names = [word + ending for player in players for word in words_of(player)[:1] for ending in ("", "'s")]
    if not 0 < len(words) <= MOST_WORDS_UNQUOTED or re.search("[,;?]", text) or NOT_MADE_OUT in text:
        return TableTalk()
    if words[0] in (*cues["first"].split(), *names) or set(words) & set(cues["anywhere"].split()):
        return TableTalk()
    return SwitchHouseRule(rule, True, quoted(text))
