"""The games on offer. This is the only list of them: everything else asks a game, and never names one."""

from typing import Any

from engine.game import Game
from engine.games.mexican import rules as mexican
from engine.games.three_man import rules as three_man

_LISTED: tuple[Game[Any], ...] = (mexican.GAME, three_man.GAME)

GAMES = {game.name: game for game in _LISTED}
DEFAULT_GAME = _LISTED[0].name
HOUSE_RULES = tuple(dict.fromkeys(rule for game in _LISTED for rule in game.house_rules))
TITLES = tuple(title for game in _LISTED for title in game.titles)
RECORDS = {name: record for game in _LISTED for name, record in game.records.items()}
MOST_PLAYERS = max(game.most for game in _LISTED)
