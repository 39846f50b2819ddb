"""What a page offers before there is a game."""

from collections.abc import Iterator

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering, Offer
from diceref.views.screen.controls import Control, Place, button, label_of, picker
from diceref.views.screen.house_rules import house_controls
from diceref.views.screen.names import list_of_names, name_box, own_name
from engine.actions import Answer, Leave, SeatComputer, Skip, SwitchGame
from engine.game import Awaiting
from engine.games import GAMES
from lexicon.context import Context
from lexicon.meanings import Move, Respell, Undo
from lexicon.narrator import game_title


def set_up_controls(gathering: Gathering, context: Context) -> Iterator[Control]:
    yield from _answers(gathering, context)
    if gathering.unfinished:
        return
    yield own_name(context)
    if gathering.players and gathering.awaiting is not Awaiting.SETUP_NICKNAME:
        yield picker("remove", label_of("remove"), {name: Leave(name) for name in gathering.players}, Place.ASIDE)
    if not gathering.game:
        return
    game = GAMES[gathering.game]
    if game.payoffs and 0 < len(gathering.players) < game.most and gathering.offer is not Offer.COMPUTER:
        yield button("computer", Move((SeatComputer(),)), Place.ASIDE)
    yield button("another-game", Undo(), Place.ASIDE)
    yield from house_controls(gathering.game, (gathering.last_time or gathering).house_rules)


def _answers(gathering: Gathering, context: Context) -> Iterator[Control]:
    match gathering.awaiting:
        case Awaiting.SETUP_GAME:
            yield from (button(game, Move((SwitchGame(game),)), label=game_title(game)) for game in GAMES)
        case Awaiting.SETUP_OFFER:
            for name in "yes", "no":
                yield button(name, Move((Answer(name == "yes"),)), label=label_of(f"{gathering.offer}-{name}"))
        case Awaiting.SETUP_NICKNAME:
            yield name_box("nickname", context, lambda name: Tap(name, Respell(name)))
            yield button("keep", Move((Skip(),)), Place.ASIDE)
        case _:
            # A "no" would wipe the names of those who seated themselves, so the list is offered for mending instead.
            if gathering.ready:
                yield button("start", Move((Answer(yes=True),)))
            yield list_of_names(context, [name for name in gathering.players if name not in gathering.computers])
