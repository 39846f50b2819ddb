"""What a page offers before there is a game."""

from collections.abc import Iterator
from dataclasses import replace

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering
from diceref.views.screen.controls import Control, Place, button, label_of, newcomer, picker, text_box
from engine.actions import Answer, Leave, Skip, SwitchGame
from engine.game import Awaiting
from engine.games import GAMES
from engine.table import LONGEST_NAME
from lexicon.meanings import Introduce, Move, Respell, Undo
from lexicon.names import split_names
from lexicon.narrator import game_title
from lexicon.parser import LONGEST_LINE


def set_up_controls(gathering: Gathering) -> Iterator[Control]:
    players = gathering.players
    match gathering.awaiting:
        case Awaiting.SETUP_GAME:
            yield from (button(game, Move((SwitchGame(game),)), label=game_title(game)) for game in GAMES)
        case Awaiting.SETUP_PLAYERS:
            names = text_box("players", LONGEST_LINE, lambda text: Tap(text, Introduce(split_names(text))))
            yield replace(names, value=", ".join(players))
        case Awaiting.SETUP_NICKNAME:
            yield text_box("nickname", LONGEST_NAME, lambda text: Tap(text, Respell(text)))
            yield button("keep", Move((Skip(),)), Place.ASIDE)
        case _:
            yield from (button(name, Move((Answer(name == "yes"),))) for name in ("yes", "no"))
    if gathering.unfinished:
        return
    if gathering.awaiting is Awaiting.SETUP_CHECK:
        yield picker("remove", label_of("remove"), {name: Leave(name) for name in players}, Place.ASIDE)
    yield newcomer(players)
    if gathering.game and gathering.awaiting is not Awaiting.SETUP_GAME:
        yield button("another-game", Undo(), Place.ASIDE)
