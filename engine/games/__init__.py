"""The games on offer. This is the only list of them: everything else asks a game, and never names one."""

from typing import Any

from engine.game import Game
from engine.games.mexican import rules as mexican
from engine.games.mia import rules as mia
from engine.games.three_man import rules as three_man
from engine.house_rules import LONGEST_WORDS, words_in
from engine.refusals import Refusal, Why

_LISTED: tuple[Game[Any], ...] = (mexican.GAME, three_man.GAME, mia.GAME)

GAMES = {game.name: game for game in _LISTED}
DEFAULT_GAME = _LISTED[0].name
HOUSE_RULES = tuple(dict.fromkeys(rule for game in _LISTED for rule in game.house_rules))
RULE_VALUES = {rule: values for game in _LISTED for rule, values in game.rule_values.items()}
SHORTHANDS = tuple(name for game in _LISTED for name in game.shorthands)
TITLES = tuple(title for game in _LISTED for title in game.titles)
RECORDS = {name: record for game in _LISTED for name, record in game.records.items()}
MOST_PLAYERS = max(game.most for game in _LISTED)


def switch_house_rule(rules: frozenset[str], name: str, value: str | None, on: bool) -> frozenset[str]:
    """A table keeps every game's house rules, whichever game it is playing."""
    game = next((game for game in _LISTED if name in game.switches), None)
    words = words_in(value) if game and game.takes_words and name in game.rule_values else ""
    values = game.rule_values.get(name, ()) if game else ()
    if on and value and value not in values and values and values[-1].isdecimal():
        raise Refusal(Why.BAD_COUNT, most=int(values[-1]))
    if not game or (on and not words and value not in (values or (None,))):
        raise Refusal(Why.NO_SUCH_HOUSE_RULE)
    if len(words) > LONGEST_WORDS:
        raise Refusal(Why.RULE_TOO_LONG, most=LONGEST_WORDS)
    return game.switch(rules, name, value, on)


def check_house_rules(rules: frozenset[str]) -> None:
    """Apart from switching, since a list of switches may be unplayable only halfway through."""
    for game in _LISTED:
        game.check_rules(rules)
