"""All that a page offers now."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering
from diceref.views.screen.controls import (
    Control,
    Kind,
    Place,
    button,
    for_players,
    if_allowed,
    label_of,
    text_box,
)
from diceref.views.screen.house_rules import house_controls
from diceref.views.screen.moves import move_controls
from diceref.views.screen.names import others_names, own_name
from diceref.views.screen.own_seat import own_controls
from diceref.views.screen.scene import Moment
from diceref.views.screen.setting_up import set_up_controls
from diceref.views.screen.settling import settling_controls
from engine import actions
from engine.game import Awaiting
from engine.games import GAMES
from engine.referee import allows
from engine.seats import Player
from engine.table import Table
from lexicon.context import Context
from lexicon.meanings import Adjust, Adjustment, Choose, Forget, LookBack, Move, Past, Undo
from lexicon.narrator import game_title
from lexicon.parser import LONGEST_LINE
from lexicon.words import words_of

MORE_MINUTES = 10


def controls_for(
    moment: Moment, undoes: Mapping[Player, str] | None = None, regulars: Sequence[str] = (), moves: bool = True
) -> list[Control]:
    """`undoes` is what Undo would take back from each phone. There are no `moves` while a computer's are shown."""
    table, context = moment.reply.table, moment.context
    ask, teach = _ask_box(context.dialect.wake_word), _teaching(moment.reply.manners.teaching)
    if isinstance(table, Gathering):
        lessons = [replace(teach, place=Place.ASIDE)] if table.game and not table.unfinished else []
        return [*set_up_controls(table, context), *lessons, ask]
    options = moment.reply.question.options if moment.reply.question and moves else ()
    replies = [button(f"reply-{at}", Choose(at), Place.REPLY, each.title) for at, each in enumerate(options)]
    always = [*replies, *_forgetting(regulars)]
    if table.over:
        return [*always, *(button("reopen", Move((actions.Resume(),)), place) for place in (Place.MAIN, Place.ENDED))]
    playing = [*always, *(move_controls(table) if moves else ()), *_undoing(undoes or {}), ask]
    if table.ending:
        return playing
    return [
        *playing,
        *_hosting(table, context),
        teach,
        *_finishing(table),
        *house_controls(table.game, table.house_rules),
        *settling_controls(table, moment.penalties),
        *own_controls(table, context),
    ]


def _undoing(undoes: Mapping[Player, str]) -> Iterator[Control]:
    for what in dict.fromkeys(undoes.values()):
        whose = tuple(phone for phone in undoes if undoes[phone] == what)
        yield replace(button("undo", Undo(), Place.ASIDE), about=what, whose=whose)


def _ask_box(wake_word: str) -> Control:
    def read(text: str) -> Tap:
        addressed = words_of(text)[: len(words_of(wake_word))] == words_of(wake_word)
        return Tap(text if addressed else f"{wake_word}, {text}", None, private=True)

    return replace(text_box("ask", LONGEST_LINE // 2, read, Place.ASIDE), urgent=False)


def _teaching(on: bool) -> Control:
    adjustment = Adjustment.STOP_TEACHING if on else Adjustment.TEACH
    return replace(button(adjustment, Adjust(adjustment), Place.MORE), urgent=False)


def _forgetting(regulars: Sequence[str]) -> Iterator[Control]:
    def read(name: str) -> Tap:
        return Tap(label_of("forgotten", who=name), Forget(name))

    if regulars:
        yield Control("forget", label_of("forget"), Kind.PLAYERS, read, Place.REGULARS, tuple(regulars), urgent=False)


def _hosting(table: Table, context: Context) -> Iterator[Control]:
    """Running the table, as against playing at it."""
    wanted = Place.MAIN if table.standing.awaiting is Awaiting.PLAYERS else Place.MORE
    if table.paused:
        yield button("resume", Move((actions.Resume(),)))
    yield replace(button("recap", LookBack(Past.MOVES), Place.MORE), urgent=False)
    yield from if_allowed(table, "new-round", actions.NewRound(), Place.MORE)
    yield from for_players(table, "back", actions.ComeBack, wanted, among=table.seats.everyone)
    if len(table.seats.order) < table.playing.most:
        yield from (others_names(context, wanted), own_name(context))
    yield from if_allowed(table, "computer", actions.SeatComputer(), wanted)
    yield from for_players(table, "away", actions.GoAway, Place.MORE)
    yield from for_players(table, "gone", actions.Leave, Place.MORE)
    for game in GAMES:
        if allows(table, switch := actions.SwitchGame(game)):
            yield button(game, Move((switch,)), Place.MORE, label_of("switch", game=game_title(game)))


def _finishing(table: Table) -> Iterator[Control]:
    if not table.paused:
        yield button("pause", Move((actions.Pause(),)), Place.MORE)
    yield from if_allowed(table, "more-minutes", actions.LastRound(minutes=MORE_MINUTES), Place.MORE)
    if not table.last_round:
        yield from if_allowed(table, "last-round", actions.LastRound(), Place.MORE)
    if table.last_round or table.minutes_to_play:
        yield from if_allowed(table, "play-on", actions.LastRound(on=False), Place.MORE)
    yield button("end", Move((actions.End(),)), Place.MORE)
