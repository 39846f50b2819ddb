"""The phrases that apply at one moment of one table's game, compiled together."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, lru_cache

from engine.game import Awaiting
from engine.games import DEFAULT_GAME, GAMES
from lexicon.context import WAKE_WORD, Context
from lexicon.slang import faces
from lexicon.templates import Automaton
from lexicon.wording import load, load_for
from lexicon.words import UNITS, number_words, words_of


class Manner(StrEnum):
    MOVE = auto()
    BARE = auto()
    OPEN = auto()
    COMMAND = auto()
    ASK = auto()


# What may stand around a phrase.
FRAMES = {
    Manner.MOVE: "<opener>* [(<wake> | <vocative>) <opener>*] ({}) <closer>* [<vocative> <closer>*] [<retraction>]",
    Manner.BARE: "<hesitation>* [<wake> <hesitation>*] ({})",
    Manner.OPEN: "<opener>* [<wake> <opener>*] ({})",
    Manner.COMMAND: "<opener>* <wake> <hesitation>* <please> ({}) <courtesy>* [<retraction>]",
    Manner.ASK: "<opener>* <wake> <hesitation>* ({})",
}
SETTING_UP = frozenset(wait for wait in Awaiting if wait.startswith("setup-"))
NUMBERS = range(1, 100)


@dataclass(frozen=True)
class Phrase:
    """One entry of phrases.toml, which explains the fields."""

    say: str
    means: Sequence[str]
    example: str
    intent: str
    refuses: Sequence[str] = ()
    example_in: str | None = None
    when: Sequence[str] = ()
    unless: Sequence[str] = ()
    asking: Sequence[str] = ()
    manner: Manner = Manner.MOVE
    also_in_setup: bool = False
    typed: bool = False
    choosing: bool = False
    could_be_a_rule: bool = False
    checked: bool = False

    def applies(self, context: Context) -> bool:
        if context.awaiting in self.unless:
            return False
        if (self.typed and context.spoken) or (self.choosing and not context.choosing):
            return False
        if context.checking and "answer" in self.means:
            return True
        if self.when or (context.awaiting in SETTING_UP and not self.also_in_setup):
            return context.awaiting in self.when
        return True


@cache
def phrases(game: str) -> tuple[Phrase, ...]:
    entries = load_for("phrases", game)["phrase"]
    return tuple(Phrase(**entry | {"manner": Manner(entry.get("manner", Manner.MOVE))}) for entry in entries)


def automaton_for(context: Context) -> Automaton:
    # How many dice are due changes what the words mean, not which are listened for.
    return _compile(replace(context, asking="", dice=0, last_dice=0))


@lru_cache(maxsize=32)
def _compile(context: Context) -> Automaton:
    by_manner: dict[Manner, list[str]] = {}
    for index, phrase in enumerate(phrases(context.game)):
        if phrase.applies(context):
            # During a pause, only "referee, …" is heard.
            paused = context.awaiting is Awaiting.RESUME and phrase.manner is not Manner.ASK
            by_manner.setdefault(Manner.COMMAND if paused else phrase.manner, []).append(
                f"({phrase.say}) {{phrase={index}}}"
            )
    template = " | ".join(FRAMES[manner].format(" | ".join(says)) for manner, says in by_manner.items())
    return Automaton(template, parts_for(context))


@cache
def dice_words() -> frozenset[str]:
    """The words that name dice at any table."""
    return Automaton("<face> | <faces>", parts_for(Context(DEFAULT_GAME, Awaiting.CLAIM))).vocabulary


@cache
def roll_words(game: str) -> frozenset[str]:
    """The game's words for a whole roll, such as "Mia"."""
    return Automaton("<named_roll>", parts_for(Context(game, Awaiting.CLAIM))).vocabulary - dice_words()


@lru_cache(maxsize=32)
def name_words(context: Context) -> frozenset[str]:
    return frozenset(word for player in context.players for word in words_of(" ".join(context.names_of(player))))


def parts_for(context: Context) -> dict[str, str]:
    games, dialect = {game: load_for("phrases", game) for game in GAMES}, context.dialect
    house_rules = {rule: said for data in games.values() for rule, said in data["house_rules"].items()}
    players = [context.names_of(player) for player in context.players]
    own = {
        f"own_{count}": " | ".join(
            _words(slang) + "".join(f" {{die={face}}}" for face in roll)
            for slang, roll in dialect.slang
            if len(roll) == count
        )
        for count in (1, 2, 3)
    }
    return {
        **load("parts")["parts"],
        **games[context.game]["parts"],
        **own,
        "face": _one_of("die", {face.number: face.one for face in faces().values()}),
        "faces": _one_of("die", {face.number: face.several for face in faces().values()}),
        "number": _one_of("number", {number: number_words(number) for number in NUMBERS}),
        "game": _one_of("game", {game: " | ".join(data["called"]) for game, data in games.items()}),
        "house_rule": _one_of("rule", house_rules),
        "player": _names("player", players, context.spoken),
        "players_is": _names("player", players, context.spoken, ending="'s"),
        "acquaintance": _names("acquaintance", [[name] for name in context.acquaintances], context.spoken),
        "wake_word": f"{WAKE_WORD} | ref" if dialect.wake_word == WAKE_WORD else _words(dialect.wake_word),
    }


def _one_of(key: str, templates: Mapping[int, str] | Mapping[str, str]) -> str:
    return " | ".join(f"({template}) {{{key}={value}}}" for value, template in templates.items())


def _names(key: str, people: Sequence[Sequence[str]], spoken_aloud: bool, ending: str = "") -> str:
    """People are noted by number, so that nothing in a name is ever read as template. Each may have several names."""
    everyone = Counter(word for names in people for name in names for word in words_of(name))
    templates = {}
    for index, names in enumerate(people):
        forms = []
        for words in filter(None, map(words_of, names)):
            forms.append(" ".join(words))
            if len(words) > 1 and not spoken_aloud:
                forms.append("".join(words))
            # Mary Jane answers to Mary, unless somebody else might.
            if len(words) > 1 and len(words[0]) > 2 and everyone[words[0]] == 1 and words[0] not in UNITS:
                forms.append(words[0])
        # "James' turn" has no second s, and "Sam 2's turn" reads as "Sam twos turn".
        odd = [form for form in forms if form.endswith("s")]
        odd += [_words(name + ending) for name in names if name[-1:].isdecimal()]
        if forms:
            templates[index] = " | ".join([*(form + ending for form in forms), *(odd if ending else ())])
    return _one_of(key, templates)


def _words(text: str) -> str:
    return " ".join(words_of(text))
