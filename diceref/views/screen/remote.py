"""The moves that a page offers now. The engine is asked which are possible, so the rules are not repeated here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering
from diceref.views.screen.controls import (
    Control,
    Kind,
    Place,
    button,
    for_players,
    label_of,
    picker,
    tap_for,
    text_box,
)
from diceref.views.screen.house_rules import house_controls
from diceref.views.screen.names import others_names, own_name
from diceref.views.screen.own_seat import own_controls
from diceref.views.screen.scene import Moment
from diceref.views.screen.setting_up import set_up_controls
from engine import actions
from engine.actions import Action
from engine.dice import Roll, digits
from engine.game import Awaiting
from engine.games import GAMES
from engine.referee import LONGEST_RULE, allows, legal
from engine.table import Table
from lexicon.context import Context
from lexicon.meanings import Adjust, Adjustment, Choose, Move, Question, Undo
from lexicon.narration import key_for
from lexicon.narrator import game_title
from lexicon.parser import LONGEST_LINE
from lexicon.slang import in_numbers
from lexicon.wording import load_for
from lexicon.words import listed, words_of


def controls_for(moment: Moment) -> list[Control]:
    table, context = moment.reply.table, moment.context
    ask, teach = _ask_box(context.dialect.wake_word), _teaching(moment.reply.manners.teaching)
    if isinstance(table, Gathering):
        lessons = [replace(teach, place=Place.ASIDE)] if table.game and not table.unfinished else []
        return [*set_up_controls(table, context), *lessons, ask]
    if table.over:
        return [button("reopen", Move((actions.Resume(),)), place) for place in (Place.MAIN, Place.ENDED)]
    undo = [button("undo", Undo(), Place.ASIDE)] if moment.recent else []
    options = moment.reply.question.options if moment.reply.question else ()
    replies = (button(f"reply-{at}", Choose(at), Place.REPLY, each.title) for at, each in enumerate(options))
    playing = [*replies, *_moves(table), *undo, ask]
    if table.ending:
        return playing
    house_rules = house_controls(table.game, table.house_rules)
    return [*playing, teach, *_hosting(table, context), *house_rules, *own_controls(table, context, moment.owed)]


def _ask_box(wake_word: str) -> Control:
    def read(text: str) -> Tap:
        if "?" in text:
            return Tap(text, Question(text))
        addressed = words_of(text)[: len(words_of(wake_word))] == words_of(wake_word)
        return Tap(text if addressed else f"{wake_word}, {text}", None)

    return replace(text_box("ask", LONGEST_LINE // 2, read, Place.ASIDE), urgent=False)


def _teaching(on: bool) -> Control:
    adjustment = Adjustment.STOP_TEACHING if on else Adjustment.TEACH
    return replace(button(adjustment, Adjust(adjustment), Place.MORE), urgent=False)


def _moves(table: Table) -> Iterator[Control]:
    now, allowed, words = table.standing, legal(table), load_for("screen", table.game)
    yield from _listed(allowed.answers, words["move"], Place.MAIN)
    # Dice that are only an aside would drop a question unanswered, which a slip of the finger must not do.
    rolls = {roll: action for action in allowed.answers if (roll := _faces(action))}
    if rolls:
        taps = {digits(roll): tap_for(in_numbers(roll), action) for roll, action in rolls.items()}
        yield Control("dice", words["dice"][now.awaiting], Kind.DICE, taps.__getitem__, choices=tuple(taps))
    if allowed.rule:
        yield text_box("rule", LONGEST_RULE, lambda text: tap_for(text, actions.MakeRule(text)))
    if naming := allowed.naming:
        yield Control(
            str(now.about),
            words["control"][now.about],
            Kind.PLAYERS,
            lambda *players: tap_for(listed(players), actions.Name(players)),
            choices=naming.players,
            fewest=naming.fewest,
            most=naming.most,
        )
    if now.awaiting is not Awaiting.CONFIRM:
        yield from _listed(allowed.asides, words["move"], Place.ASIDE)


def _faces(action: Action) -> Roll:
    match action:
        case actions.Dice(roll):
            return roll
        case actions.Total(face):
            return (face,)
    return ()


def _listed(moves: Sequence[Action], labels: Mapping[str, str], place: Place) -> Iterator[Control]:
    """A button for each move that has a label. Moves that differ only in their player share a list of names."""
    for key, group in groupby(moves, lambda action: key_for(action, labels)):
        by_player = {getattr(action, "player", ""): action for action in group}
        if key and "" in by_player:
            yield button(key.replace(" ", "-"), Move((by_player[""],)), place, labels[key])
        elif key:
            yield picker(key, labels[key], by_player, place)


def _hosting(table: Table, context: Context) -> Iterator[Control]:
    """Running the table, as against playing at it."""
    wanted = Place.MAIN if table.standing.awaiting is Awaiting.PLAYERS else Place.MORE
    if table.paused:
        yield button("resume", Move((actions.Resume(),)))
    yield from for_players(table, "back", actions.ComeBack, wanted, among=table.seats.everyone)
    if len(table.seats.order) < table.playing.most:
        yield from (others_names(context, wanted), own_name(context))
    if allows(table, actions.SeatComputer()):
        yield button("computer", Move((actions.SeatComputer(),)), wanted)
    yield from for_players(table, "away", actions.GoAway, Place.MORE)
    yield from for_players(table, "gone", actions.Leave, Place.MORE)
    for game in GAMES:
        if allows(table, switch := actions.SwitchGame(game)):
            yield button(game, Move((switch,)), Place.MORE, label_of("switch", game=game_title(game)))
    if not table.paused:
        yield button("pause", Move((actions.Pause(),)), Place.MORE)
    yield button("end", Move((actions.End(),)), Place.MORE)
