"""The games on offer."""

from typing import Any

from engine import mexican, three_man
from engine.game import Game

GAMES: dict[str, Game[Any]] = {game.name: game for game in (mexican.GAME, three_man.GAME)}
HOUSE_RULES = tuple(rule for game in GAMES.values() for rule in game.house_rules)
MOST_PLAYERS = max(game.most for game in GAMES.values())
