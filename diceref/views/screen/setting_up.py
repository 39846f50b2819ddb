"""What a page offers before there is a game."""

from collections.abc import Iterator
from dataclasses import replace

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering, Offer
from diceref.evening.setup import suggested_rules
from diceref.views.screen.controls import Control, Kind, Place, button, label_of, picker, tap_for
from diceref.views.screen.house_rules import house_controls
from diceref.views.screen.names import list_of_names, name_box, own_name
from engine.actions import Answer, Leave, SeatComputer, Skip, SwitchGame, SwitchHouseRule
from engine.game import Awaiting
from engine.games import GAMES
from engine.house_rules import values_in
from lexicon.context import Context
from lexicon.meanings import Move, Respell, Undo
from lexicon.narrator import game_title
from lexicon.wording import load_for


def set_up_controls(gathering: Gathering, context: Context) -> Iterator[Control]:
    yield from _answers(gathering, context)
    if gathering.unfinished:
        return
    yield own_name(context)
    shown = gathering.last_time or gathering
    if shown.players and gathering.awaiting is not Awaiting.SETUP_NICKNAME:
        yield picker("remove", label_of("remove"), {name: Leave(name) for name in shown.players}, Place.ASIDE)
    if not gathering.game:
        return
    game = GAMES[gathering.game]
    if game.payoffs and 0 < len(gathering.players) < game.most and gathering.offer is not Offer.COMPUTER:
        yield button("computer", Move((SeatComputer(),)), Place.ASIDE)
    yield button("another-game", Undo(), Place.ASIDE)
    yield from house_controls(gathering.game, shown.house_rules)
    computer = bool(shown.computers) or gathering.offer is Offer.COMPUTER
    for rule, value in suggested_rules(gathering.game, computer).items():
        yield _suggestion(gathering.game, rule, value, shown.house_rules)


def _game(game: str) -> Control:
    words = load_for("screen", game)["setup"]
    about = words["players"].format(fewest=GAMES[game].fewest, most=GAMES[game].most), words["about"]
    return replace(button(game, Move((SwitchGame(game),)), Place.CHOICE, game_title(game)), about="\n".join(about))


def _suggestion(game: str, rule: str, value: str | None, in_force: frozenset[str]) -> Control:
    chosen = values_in(in_force).get(rule)
    on, words = bool(chosen) or rule in in_force, load_for("screen", game)["setup"][rule]
    label = words["label"].format(value=chosen or value)
    switch = SwitchHouseRule(rule, False) if on else SwitchHouseRule(rule, True, value)
    tap = tap_for(label_of("turned-off" if on else "turned-on", rule=label), switch)
    return Control(f"offer-{rule}", label, Kind.SWITCH, lambda: tap, Place.CHOICE, about=words["about"], value=on)


def _answers(gathering: Gathering, context: Context) -> Iterator[Control]:
    match gathering.awaiting:
        case Awaiting.SETUP_GAME:
            yield from map(_game, GAMES)
        case Awaiting.SETUP_OFFER:
            for name in "yes", "no":
                yield button(name, Move((Answer(name == "yes"),)), label=label_of(f"{gathering.offer}-{name}"))
        case Awaiting.SETUP_NICKNAME:
            yield name_box("nickname", context, lambda name: Tap(name, Respell(name)))
            yield button("keep", Move((Skip(),)), Place.ASIDE)
        case _:
            # In place of a "no", the list is offered for mending.
            if gathering.ready:
                yield button("start", Move((Answer(yes=True),)))
            yield list_of_names(context, [name for name in gathering.players if name not in gathering.computers])
