"""The controls for a game's house rules, made from what the game declares."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from diceref.evening.evening import Tap
from diceref.views.screen.controls import Control, Kind, Menu, Place, label_of, tap_for
from diceref.views.screen.scene import house_rule_words
from engine.actions import SwitchHouseRule
from engine.games import GAMES
from engine.house_rules import values_in
from lexicon.wording import load_for
from lexicon.words import capitalised

OFF = "off"


def house_controls(game: str, in_force: frozenset[str]) -> Iterator[Control]:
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
            yield _sheet(game, rules, values)
            yield from (_switch(game, rule, chosen[rule], on=True) for rule in rules if rule in chosen)


def _switch(game: str, rule: str, value: str | None, on: bool) -> Control:
    label = capitalised(house_rule_words(game, rule, value))
    tap = tap_for(label_of("turned-off" if on else "turned-on", rule=label), SwitchHouseRule(rule, not on))
    return _control(game, rule, label, Kind.SWITCH, lambda: tap, value=on)


def _value_of(game: str, rule: str, values: Sequence[str], value: str) -> Control:
    label = capitalised(house_rule_words(game, rule))
    menu = Menu(label, {OFF: label_of("off"), **_options(game, values)})
    return _control(game, rule, label, Kind.MENUS, partial(_set, game, rule), menus=(menu,), value=value)


def _sheet(game: str, rules: Sequence[str], values: Sequence[str]) -> Control:
    words = load_for("screen", game)["house_sheet"]
    menus = Menu(words["rules"], _options(game, rules)), Menu(words["values"], _options(game, values))
    return _control(game, "sheet", words["name"], Kind.MENUS, partial(_set, game), menus=menus)


def _control(game: str, rule: str, label: str, kind: Kind, read: Callable[..., Tap], **more: Any) -> Control:
    about = load_for("screen", game)["house_rule"].get(rule, "")
    return Control(f"rule-{rule}", label, kind, read, Place.HOUSE, about=about, urgent=False, **more)


def _options(game: str, options: Sequence[str]) -> dict[str, str]:
    return {option: capitalised(house_rule_words(game, option)) for option in options}


def _set(game: str, rule: str, value: str) -> Tap:
    label = capitalised(house_rule_words(game, rule, value))
    return tap_for(label, SwitchHouseRule(rule, on=False) if value == OFF else SwitchHouseRule(rule, True, value))
