"""The topics of the rule book, and the one that a question is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from engine.games import GAMES
from lexicon.rulebook.question import Question, Term, weights
from lexicon.wording import load

# A word from outside the games outweighs one game word, but not two, and not a roll or a word of jargon.
FIRST_STRANGE_WORD = 3.9
FURTHER_STRANGE_WORD = 1.5
# What every concept adds to a topic's fit, so that even "who" and "why" can settle a choice.
MENTION = 0.6
# A concept that a topic only allows counts for less than one that it asks for.
ALLOWED = 0.7
OTHER_GAME = 1.0
SLANG = ("slang_word", "nickname")
NAMES_GAME = {"mexican": ("in_mexican", "mexican"), "three-man": ("in_three_man", "three_man")}


@dataclass(frozen=True)
class Topic:
    """One entry of the data; rulebook.toml explains the fields."""

    name: str
    game: str | None
    asks: Sequence[str]
    examples: Sequence[str]
    says: str = ""
    allows: str = ""
    cases: Mapping[str, str] = field(default_factory=dict)
    ideas: Sequence[str] = ()
    live: bool = False


@dataclass(frozen=True)
class Match:
    topic: Topic
    question: Question
    game: str
    fit: float
    convincing: bool


@cache
def topics() -> tuple[Topic, ...]:
    files = {None: "rulebook", **{game: f"rulebook-{game}" for game in GAMES}}
    return tuple(
        Topic(name, game, **entry) for game, file in files.items() for name, entry in load(file)["topic"].items()
    )


def best_match(questions: Iterable[Question], playing: str) -> Match | None:
    """The topic that explains most of the question, unless too much is left over. Ties go to the earlier."""
    matches = [match for question in questions for match in _matches(question, playing)]
    best = max(matches, key=lambda match: match.fit, default=None)
    return best if best and best.convincing else None


def _matches(question: Question, playing: str) -> Iterable[Match]:
    if question.has("elsewhere"):
        return
    named = [game for game, concepts in NAMES_GAME.items() if question.has(*concepts)]
    game = playing if playing in named or not named else named[0]
    for topic in topics():
        for pattern in topic.asks:
            if (asked := _fill(pattern, question.terms)) is not None:
                yield _weigh(topic, asked, question, game)


def _fill(pattern: str, terms: Sequence[Term]) -> dict[int, str] | None:
    """Which term stands for each concept of the pattern, if they are all there."""
    asked: dict[int, str] = {}
    for slot in pattern.split():
        wanted = slot.lstrip("!").split("|")
        fits = [(at, concept) for concept in wanted for at, term in enumerate(terms) if concept in term.concepts]
        free = [fit for fit in fits if fit[0] not in asked]
        if bool(free) == slot.startswith("!"):
            return None
        asked.update(free[:1])
    return asked


def _weigh(topic: Topic, asked: Mapping[int, str], question: Question, game: str) -> Match:
    weight = weights()
    allowed = {*topic.allows.split(), *asked.values()}
    fit = -OTHER_GAME if topic.game not in (None, game) else 0.0
    evidence = doubt = 0.0
    for at, term in enumerate(question.terms):
        if at in asked:
            # A slang word weighs as much as the dice that it names.
            worth = max(weight[concept] for concept in term.concepts) if asked[at] in SLANG else weight[asked[at]]
            fit += worth + MENTION
            evidence += worth
        elif explained := allowed & term.concepts.keys():
            fit += ALLOWED * (max(weight[concept] for concept in explained) + MENTION)
            evidence += max(weight[concept] for concept in explained)
            allowed -= explained
        elif term.concepts.keys().isdisjoint((*NAMES_GAME[topic.game or game], *topic.allows.split(), *asked.values())):
            doubt += min(weight[concept] for concept in term.concepts if concept not in SLANG)
    if question.strange_words:
        doubt += FIRST_STRANGE_WORD + FURTHER_STRANGE_WORD * (question.strange_words - 1)
    return Match(topic, question, topic.game or game, fit, convincing=evidence > doubt or not doubt)
