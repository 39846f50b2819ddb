"""The games on offer."""

from typing import Any

from engine.game import Game
from engine.games.mexican import rules as mexican
from engine.games.three_man import rules as three_man

GAMES: dict[str, Game[Any]] = {game.name: game for game in (mexican.GAME, three_man.GAME)}
HOUSE_RULES = tuple(rule for game in GAMES.values() for rule in game.house_rules)
MOST_PLAYERS = max(game.most for game in GAMES.values())
