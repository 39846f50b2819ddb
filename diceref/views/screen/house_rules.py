"""The controls for a game's house rules, made from what the game declares."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any

from diceref.evening.evening import Tap
from diceref.views.screen.controls import Control, Kind, Menu, Misfilled, Place, label_of, tap_for
from diceref.views.screen.scene import house_rule_words
from engine.actions import SwitchHouseRule
from engine.games import GAMES
from engine.house_rules import LONGEST_WORDS, quoted, values_in, words_in
from engine.table import Stakes
from lexicon.narrator import Narrator
from lexicon.rulebook.facts import facts_for
from lexicon.wording import game_module, load_for
from lexicon.words import capitalised

OFF, WORDS = "off", "words"


@lru_cache(maxsize=8)
def house_controls(game: str, in_force: frozenset[str]) -> tuple[Control, ...]:
    return tuple(_controls(game, in_force))


def _controls(game: str, in_force: frozenset[str]) -> Iterator[Control]:
    for rule in GAMES[game].house_rules:
        yield _switch(game, rule, None, rule in in_force)
    # Rules that take the same values, such as the rolls of a roll sheet, share one control.
    sharing: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for rule, values in GAMES[game].rule_values.items():
        sharing[values].append(rule)
    chosen = values_in(in_force)
    for values, rules in sharing.items():
        if len(rules) == 1:
            yield _value_of(game, rules[0], values, chosen.get(rules[0], OFF))
        else:
            yield _sheet(game, rules, values, in_force)
            yield from (_switch(game, rule, chosen[rule], on=True) for rule in rules if rule in chosen)


def _switch(game: str, rule: str, value: str | None, on: bool) -> Control:
    label = capitalised(house_rule_words(game, rule, value))
    tap = tap_for(label_of("turned-off" if on else "turned-on", rule=label), SwitchHouseRule(rule, not on))
    return _control(game, rule, label, Kind.SWITCH, lambda: tap, value=on)


def _value_of(game: str, rule: str, values: Sequence[str], value: str) -> Control:
    label = capitalised(house_rule_words(game, rule))
    usual = _values_under(game, frozenset()).get(rule)
    off = load_for("screen", game)["control"]["usual"].format(value=usual) if usual else label_of("off")
    menu = Menu(label, {OFF: off, **_options(game, values)})
    return _control(game, rule, label, Kind.MENUS, partial(_set, game, rule), menus=(menu,), value=value)


def _sheet(game: str, rules: Sequence[str], values: Sequence[str], in_force: frozenset[str]) -> Control:
    words = load_for("screen", game)["house_sheet"]
    effects = {**_options(game, values), WORDS: words["words"]}
    menus = Menu(words["rules"], _options(game, rules)), Menu(words["values"], effects)
    now, usual, rolls = _values_under(game, in_force), _values_under(game, frozenset()), []
    for row in game_module(game, "stage").every_roll(in_force):
        value = now[row.names[0]]
        chosen = {"effect": WORDS if words_in(value) else value, "words": words_in(value)}
        rolls.append(asdict(row) | chosen | {"changed": value != usual[row.names[0]]})
    shows = {"rolls": rolls, "warning": facts_for(game, in_force, Stakes(), Narrator()).warning()}

    def read(rule: str, effect: str, typed: str) -> Tap:
        if effect == WORDS and not words_in(quoted(typed)):
            raise Misfilled(words["no_words"])
        return _set(game, rule, quoted(typed) if effect == WORDS else effect)

    return _control(game, "sheet", words["name"], Kind.SHEET, read, menus=menus, most=LONGEST_WORDS, shows=shows)


def _values_under(game: str, in_force: frozenset[str]) -> Mapping[str, str]:
    return facts_for(game, in_force, Stakes(), Narrator()).values_now()


def _control(game: str, rule: str, label: str, kind: Kind, read: Callable[..., Tap], **more: Any) -> Control:
    about = load_for("screen", game)["house_rule"].get(rule, "")
    return Control(f"rule-{rule}", label, kind, read, Place.HOUSE, about=about, urgent=False, **more)


def _options(game: str, options: Sequence[str]) -> dict[str, str]:
    return {option: capitalised(house_rule_words(game, option)) for option in options}


def _set(game: str, rule: str, value: str) -> Tap:
    label = capitalised(house_rule_words(game, rule, value))
    return tap_for(label, SwitchHouseRule(rule, on=False) if value == OFF else SwitchHouseRule(rule, True, value))
