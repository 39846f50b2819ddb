"""Games, house rules and players as people name them, in flags, scripts and settings alike."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from rapidfuzz import fuzz, process

from diceref.errors import UsageError
from engine.games import GAMES, HOUSE_RULES, MOST_PLAYERS, RULE_VALUES, SHORTHANDS, check_house_rules, switch_house_rule
from engine.house_rules import quoted
from engine.pouring import BIGGEST_PENALTY
from engine.refusals import Refusal, Why
from engine.table import UNITS, Stakes, Table, as_spoken, check_new_name, open_table
from lexicon.names import split_names
from lexicon.narrator import Narrator
from lexicon.wording import load
from lexicon.words import listed, tidy

SWITCHES = {"on": True, "true": True, "yes": True, "1": True, "off": False, "false": False, "no": False, "0": False}
# A switch runs to the next comma, semicolon or "and" that is outside the quotes of a value.
_SWITCH = re.compile(r"""((?:=\s*["“'‘].*?["”'’](?=\s*(?:[,;]|and |$))|.)*?)(?:[,;]| and |$)""")


def nearest(word: str, valid: Collection[str]) -> str:
    return str(process.extract(word, list(valid), scorer=fuzz.ratio, processor=str.casefold, limit=1)[0][0])


def one_of(word: str, valid: Collection[str], kind: str) -> str:
    for each in valid:
        if as_spoken(each) == as_spoken(word):
            return each
    choices = listed(list(valid), "or")
    raise UsageError(f'There is no {kind} "{word[:60]}". Did you mean {nearest(word, valid)}? It can be {choices}.')


def game_named(word: str) -> str:
    called = {as_spoken(name): game for game in GAMES for name in load("phrases", game)["called"]}
    return called.get(as_spoken(word)) or one_of(word, GAMES, "game")


def unit_named(word: str) -> str:
    return one_of(word, UNITS, "way of counting")


def cap_of(number: int) -> int | None:
    if not 0 <= number <= BIGGEST_PENALTY:
        raise UsageError(f"A cap must be from 1 to {BIGGEST_PENALTY}, or 0 for none.")
    return number or None


def house_rules_named(switches: Iterable[str], usual: frozenset[str] = frozenset()) -> frozenset[str]:
    """The usual rules, changed in order by each NAME, NAME=VALUE or NAME=off."""
    rules = usual
    try:
        for switch in (each for text in switches for each in _SWITCH.findall(tidy(text)) if each.strip()):
            rules = switch_house_rule(rules, *_switch_named(switch))
        check_house_rules(rules)
    except Refusal as refusal:
        raise UsageError(Narrator().refuse(refusal)) from None
    return rules


def _switch_named(switch: str) -> tuple[str, str | None, bool]:
    word, _, value = (part.strip() for part in switch.partition("="))
    name = _house_rule_named(word)
    if _takes_words(name) and (in_quotes := re.fullmatch(r"""["“'‘](.*\w.*)["”'’]""", value)):
        return name, quoted(in_quotes[1]), True
    # A number is a value where the rule takes one, and not a way to say on.
    on = SWITCHES.get(as_spoken(value or "on"))
    if name in RULE_VALUES and on is not False:
        return name, _value_named(name, value), True
    if on is None:
        raise UsageError(f'The house rule {name} cannot be "{value}". Use {name}=on or {name}=off.')
    return name, None, on


def _takes_words(rule: str) -> bool:
    return any(game.takes_words and rule in game.rule_values for game in GAMES.values())


def _house_rule_named(word: str) -> str:
    """A pair of dice may be written either way round."""
    name = next((each for each in (word.casefold(), word[::-1]) if each in RULE_VALUES and "-" in each), None)
    if name or word.casefold() in RULE_VALUES:
        return name or word.casefold()
    if word.casefold() in SHORTHANDS:
        return word.casefold()
    if word[:1].isdecimal():
        raise UsageError(f'"{word[:60]}" is no roll. Give a total, such as 9=across, or a pair, such as 4-1=thumb.')
    return one_of(word, [*HOUSE_RULES, *filter(str.isalpha, RULE_VALUES)], "house rule")


def _value_named(rule: str, word: str) -> str:
    if not word:
        raise UsageError(f"The house rule {rule} needs a value, as in {rule}={RULE_VALUES[rule][0]}.")
    values = RULE_VALUES[rule]
    if values[0].isdecimal() and word not in values:
        raise UsageError(f'The house rule {rule} cannot be "{word[:60]}". Give a number from 1 to {values[-1]}.')
    try:
        return one_of(word, values, f"value of {rule} called")
    except UsageError as error:
        # A shell takes the quotes off, unless they are quoted themselves.
        cure = f""" Your own words need quotes inside quotes: "{rule}='waterfall'"."""
        raise UsageError(f"{error}{cure if _takes_words(rule) else ''}") from None


def names_in(text: str) -> tuple[str, ...]:
    """A plain list, or one in brackets and quotes, whose names are kept whole: ["Tom and Jerry", "Ann"]."""
    with suppress(ValueError, RecursionError):
        if isinstance(names := json.loads(text), list) and all(isinstance(name, str) for name in names):
            return tuple(map(tidy, names))
    return split_names(text)


def players_named(text: str) -> tuple[str, ...]:
    players = names_in(text)
    if len(players) > MOST_PLAYERS:
        raise UsageError(f"That is {len(players)} players, and no game seats more than {MOST_PLAYERS}.")
    try:
        for count, player in enumerate(players):
            check_new_name(player, players[:count])
    except Refusal as refusal:
        raise UsageError(Narrator().refuse(refusal)) from None
    return players


def check_points(points: str | None, players: Sequence[str]) -> None:
    """A mistyped name would have somebody told to drink who is not drinking."""
    for name in players_named(points or "") if players else ():
        one_of(name, players, "player")


def computers_named(flags: Iterable[str], players: Sequence[str]) -> tuple[str, ...]:
    """With one player or none listed, they are extra seats. Otherwise a name that is not listed is a slip."""
    names = [name for flag in flags for name in players_named(flag)]
    seated = {as_spoken(name): name for name in players}
    if len(players) > 1:
        return tuple(one_of(name, players, "player") for name in names)
    return tuple(seated.get(as_spoken(name), name) for name in names)


def table_for(
    game: str,
    players: Sequence[str],
    house_rules: Iterable[str] = (),
    stakes: Stakes | None = None,
    computers: Sequence[str] = (),
) -> Table:
    try:
        return open_table(game, players, house_rules, stakes, computers)
    except Refusal as refusal:
        cure = "List them in seat order: --players Ann,Bob,Cat"
        if refusal.why is Why.NO_GAME_FOR_A_COMPUTER:
            cure = f"Drop --computer, or play {listed([name for name in GAMES if GAMES[name].payoffs], 'or')}."
        elif len(players) == 1 and GAMES[game].payoffs:
            cure += ". To play alone: --players Ann,Robo --computer Robo"
        raise UsageError(f"{Narrator().refuse(refusal)} {cure}") from None
