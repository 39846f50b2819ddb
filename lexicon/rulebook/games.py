"""Answers about the games on offer, composed from the lines that each one declares."""

from engine.games import GAMES
from lexicon.rulebook.lookup import Asked, by_name
from lexicon.rulebook.pages import pages
from lexicon.rulebook.topics import games_named


def _lines(key: str, games: list[str]) -> list[str]:
    return [pages("rulebook", game)["line"][key] for game in games]


def games(asked: Asked) -> str:
    return asked.say(games="; ".join(_lines("summary", list(GAMES))))


def difficulty(asked: Asked) -> str:
    named = games_named(asked.question) or [asked.facts.game]
    comparing = asked.question.has("which", "games", "comparative") and len(named) < 2
    return asked.say("comparing") if comparing else asked.say(levels="; ".join(_lines("level", named)))


ANSWERS = by_name(games, difficulty)
