"""A table's own words for a house rule: "nine is waterfall"."""

import re

from engine.actions import SwitchHouseRule
from engine.house_rules import quoted
from lexicon.meanings import TableTalk
from lexicon.wording import load
from lexicon.words import NOT_MADE_OUT, words_of

MOST_WORDS_UNQUOTED = 6


def own_words_for(rule: str, text: str) -> SwitchHouseRule | TableTalk:
    """Without quotes they must look like a name, and not like a question or a remark: "nine is too much"."""
    if in_quotes := re.fullmatch(r"""["“'‘](.+)["”'’][.!]*""", text):
        return SwitchHouseRule(rule, True, quoted(in_quotes[1]))
    text = re.sub(r",? (please|thanks|now|instead|tonight|from now on)\W*$", "", text, flags=re.I)
    words, remarks = words_of(text), load("phrases-house-rules")["remarks"].split()
    if not 0 < len(words) <= MOST_WORDS_UNQUOTED or words[0] in remarks or "?" in text or NOT_MADE_OUT in text:
        return TableTalk()
    return SwitchHouseRule(rule, True, quoted(text))
