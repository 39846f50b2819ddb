"""How a word sounds: from the CMU dictionary that pocketsphinx ships, else from espeak-ng, else from its letters.

A pronunciation is a string with one character for each phone, so that it can be sliced, looked up and compared fast.
"""

import re
import subprocess
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from rapidfuzz.distance import Levenshtein

# Each phone: its character, its name in the dictionary, and two features that it shares with those it is taken for.
_PHONES = """
    p P stop lips     b B stop lips      t T stop gums      d D stop gums       k K stop palate    g G stop palate
    f F hiss lips     v V hiss lips      θ TH hiss lips     ð DH hiss lips      s S hiss gums      z Z hiss gums
    ʃ SH hiss hush    ʒ ZH hiss hush     ʧ CH stop hush     ʤ JH stop hush      h HH hiss palate
    m M nose hum      n N nose hum       ŋ NG nose hum      l L glide back      w W glide back     r R glide curl
    j Y glide front   i IY close front   ɪ IH close front   e EY mid front      ɛ EH mid front     æ AE open front
    I AY open rise    Y OY mid rise      W AW open back     ɑ AA open back      ɔ AO open back     ʌ AH open back
    ɚ ER mid curl     o OW mid back      ʊ UH close back    u UW close back
"""
_ROWS = re.findall(r"(\S) (\w+) (\w+) (\w+)", _PHONES)
_CHARACTERS = {name: character for character, name, *_ in _ROWS}
_NAMES = {character: name for character, name, *_ in _ROWS}
_FEATURES = list(dict.fromkeys(feature for row in _ROWS for feature in row[2:]))
_SPELT_OUT = {ord(row[0]): row[0] + "".join(chr(1 + _FEATURES.index(each)) for each in row[2:]) for row in _ROWS}
PHONES = "".join(_NAMES)
VOWELS = "iɪeɛæIYWɑɔʌɚoʊu"

_FROM_IPA = """
    aɪ:I aʊ:W ɔɪ:Y eɪ:e oʊ:o tʃ:ʧ dʒ:ʤ ɜːɹ:ɚ ɚɹ:ɚ ɜ:ɚ ə:ʌ ɐ:ʌ ᵻ:ɪ a:æ ɹ:r ɾ:t ʔ:t ɡ:g x:k ɬ:l n̩:ʌn
"""
_FROM_LETTERS = """
    sch:ʃ tch:ʧ igh:I sh:ʃ ch:ʧ th:θ ph:f ck:k ng:ŋ qu:kw wh:w zh:ʒ ee:i ea:i ie:i oo:u ou:u ai:e ay:e ei:e ey:e oa:o
    oi:Y oy:Y au:ɔ aw:ɔ ow:o er:ɚ ir:ɚ ur:ɚ ce:sɛ ci:sɪ ya:jɑ yo:jo yu:ju a:ɑ e:ɛ i:ɪ u:ʌ y:i c:k j:ʤ q:k x:ks
"""


@lru_cache(maxsize=2048)
def pronounce(word: str) -> str:
    """The phones of one plain, lower-case word. Empty if it is in an alphabet that cannot be read."""
    if word in dictionary():
        return dictionary()[word]
    if word.endswith("'s") and (stem := pronounce(word[:-2])):
        return stem + ("ɪz" if stem[-1] in "szʃʒʧʤ" else "s" if stem[-1] in "ptkfθ" else "z")
    return _from_espeak(word) or from_letters(word)


@cache
def dictionary() -> dict[str, str]:
    """Empty where pocketsphinx is not installed."""
    package = find_spec("pocketsphinx")
    if not package or not package.origin:
        return {}
    with (Path(package.origin).parent / "model/en-us/cmudict-en-us.dict").open(encoding="utf-8") as lines:
        entries = map(str.split, lines)
        return {word: "".join([_CHARACTERS[name] for name in names]) for word, *names in entries if word[-1] != ")"}


def from_letters(word: str) -> str:
    return _rewrite(re.sub(r"([^aeiou])\1|(?<=..[^aeiou])e$", r"\1", word), _FROM_LETTERS)


def _from_espeak(word: str) -> str:
    if not re.fullmatch(r"[a-z][a-z']*", word):
        return ""
    try:
        command = ["espeak-ng", "-q", "--ipa", "-v", "en-us", word]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return _rewrite(done.stdout, _FROM_IPA)


def _rewrite(text: str, rules: str) -> str:
    table = dict(rule.split(":") for rule in rules.split())
    rewritten = re.sub("|".join(table), lambda found: table[found[0]], text)
    return "".join(phone for phone in rewritten if phone in _NAMES)


def phone_names(phones: str) -> str:
    """As the dictionary writes them."""
    return " ".join(_NAMES[phone] for phone in phones)


def features(phones: str) -> str:
    """Three characters to a phone, so that an edit distance is 1 from t to d, 2 from t to k and 3 from t to m."""
    return phones.translate(_SPELT_OUT)


def difference(first: str, second: str) -> int:
    return Levenshtein.distance(features(first), features(second))
