"""The phrases that apply at one moment of one table's game, compiled together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from engine.game import Awaiting
from lexicon.context import WAKE_WORD, Context
from lexicon.slang import faces
from lexicon.templates import Automaton
from lexicon.wording import load
from lexicon.words import UNITS, number_words, words_of

# What may stand around a phrase, by its manner.
FRAMES = {
    "move": "<opener>* [(<wake> | <vocative>) <opener>*] ({}) <closer>* [<vocative> <closer>*]",
    "bare": "<hesitation>* [<wake> <hesitation>*] ({})",
    "open": "<opener>* [<wake> <opener>*] ({})",
    "command": "<opener>* <wake> <hesitation>* <please> ({}) <closer>*",
    "ask": "<opener>* <wake> <hesitation>* ({})",
}
SETTING_UP = frozenset(wait for wait in Awaiting if wait.startswith("setup-"))
NUMBERS = (*range(1, 31), 40, 45, 50, 60, 90)


@dataclass(frozen=True)
class Phrase:
    """One entry of phrases.toml, which explains the fields."""

    say: str
    means: Sequence[str]
    example: str
    intent: str
    refuses: Sequence[str] = ()
    game: str | None = None
    when: Sequence[str] = ()
    unless: Sequence[str] = ()
    manner: str = "move"
    typed: bool = False
    choosing: bool = False

    def applies(self, context: Context) -> bool:
        if self.game not in (None, context.game) or context.awaiting in self.unless:
            return False
        if (self.typed and context.spoken) or (self.choosing and not context.choosing):
            return False
        if self.when or context.awaiting in SETTING_UP:
            return context.awaiting in self.when
        return True


@cache
def phrases() -> tuple[Phrase, ...]:
    return tuple(Phrase(**entry) for entry in load("phrases")["phrase"])


def automaton_for(context: Context) -> Automaton:
    # How many dice are due changes what the words mean, not which are listened for.
    return _compile(replace(context, dice=0, last_dice=0))


@lru_cache(maxsize=32)
def _compile(context: Context) -> Automaton:
    by_manner: dict[str, list[str]] = {}
    for index, phrase in enumerate(phrases()):
        if phrase.applies(context):
            # During a pause, only "referee, …" is heard.
            paused = context.awaiting is Awaiting.RESUME and phrase.manner != "ask"
            by_manner.setdefault("command" if paused else phrase.manner, []).append(
                f"({phrase.say}) {{phrase={index}}}"
            )
    template = " | ".join(FRAMES[manner].format(" | ".join(says)) for manner, says in by_manner.items())
    return Automaton(template, parts_for(context))


@cache
def dice_words() -> frozenset[str]:
    """The words that name dice at any table."""
    return Automaton("<face> | <faces>", parts_for(Context("mexican", Awaiting.CLAIM))).vocabulary


def parts_for(context: Context) -> dict[str, str]:
    data, dialect = load("parts"), context.dialect
    own = {
        f"own_{count}": " | ".join(
            _words(slang) + "".join(f" {{die={face}}}" for face in roll)
            for slang, roll in dialect.slang
            if len(roll) == count
        )
        for count in (1, 2, 3)
    }
    return {
        **data["parts"],
        **own,
        "face": _one_of("die", {face.number: face.one for face in faces().values()}),
        "faces": _one_of("die", {face.number: face.several for face in faces().values()}),
        "number": _one_of("number", {number: number_words(number) for number in NUMBERS}),
        "game": _one_of("game", data["games"]),
        "house_rule": _one_of("rule", data["house_rules"]),
        "player": _names("player", context.players),
        "players_is": _names("player", context.players, ending="'s"),
        "acquaintance": _names("acquaintance", context.acquaintances),
        "wake_word": f"{WAKE_WORD} | ref" if dialect.wake_word == WAKE_WORD else _words(dialect.wake_word),
    }


def _one_of(key: str, templates: Mapping[int, str] | Mapping[str, str]) -> str:
    return " | ".join(f"({template}) {{{key}={value}}}" for value, template in templates.items())


def _names(key: str, names: Sequence[str], ending: str = "") -> str:
    """Names are noted by number, so that nothing in one is ever read as template."""
    spoken = {index: words for index, name in enumerate(names) if (words := words_of(name))}
    everyone = Counter(word for words in spoken.values() for word in words)
    templates = {}
    for index, words in spoken.items():
        # Mary Jane answers to Mary, unless somebody else might.
        short = f" | {words[0]}{ending}" if len(words[0]) > 2 and everyone[words[0]] == 1 else ""
        templates[index] = " ".join(words) + ending + (short if len(words) > 1 and words[0] not in UNITS else "")
    return _one_of(key, templates)


def _words(text: str) -> str:
    return " ".join(words_of(text))
