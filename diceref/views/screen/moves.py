"""The game's moves, and who is offered each. The engine is asked which are possible, so no rule is repeated here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from diceref.evening.evening import Tap
from diceref.views.screen.controls import SHARED, Control, Kind, Place, button, label_of, picker, tap_for, text_box
from engine import actions
from engine.actions import Action
from engine.dice import Roll, digits
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call
from engine.referee import LONGEST_RULE, allows, apply, legal
from engine.seats import Player
from engine.table import Table
from lexicon.meanings import Move, Question
from lexicon.narration import key_for
from lexicon.slang import in_numbers
from lexicon.wording import load_for
from lexicon.words import listed


def move_controls(table: Table) -> Iterator[Control]:
    """The phone of a player who has left, or is away, has none."""
    for control in _moves(table):
        yield control if control.whose else replace(control, whose=(SHARED, *table.seats.present))


def _moves(table: Table) -> Iterator[Control]:
    now, allowed, words = table.standing, legal(table), load_for("screen", table.game)
    yield from _listed(table, allowed.answers, words["move"], Place.MAIN)
    # Dice that are only an aside would drop a question unanswered, which a slip of the finger must not do.
    rolls = {roll: action for action in allowed.answers if (roll := _faces(action))}
    if rolls:
        taps = {digits(roll): tap_for(in_numbers(roll), action) for roll, action in rolls.items()}
        turn = _mover(table, next(iter(rolls.values())))
        yield Control("dice", words["dice"][now.awaiting], Kind.DICE, taps.__getitem__, choices=tuple(taps), turn=turn)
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
        yield from _listed(table, allowed.asides, words["move"], Place.ASIDE)
    if Believe() in allowed.answers and now.claim:
        tap = Tap(label := label_of("advice"), Question(label), private=True)
        yield Control("advice", label, Kind.BUTTON, lambda: tap, Place.ASIDE, whose=(SHARED, now.turn))


def _mover(table: Table, action: Action) -> Player | None:
    """None if anybody may report it, as they may the dice under a lifted cup."""
    return table.standing.turn if action.personal and table.standing.awaiting is not Awaiting.REVEAL else None


def _faces(action: Action) -> Roll:
    match action:
        case actions.Dice(roll):
            return roll
        case actions.Total(face):
            return (face,)
    return ()


def _listed(table: Table, moves: Sequence[Action], labels: Mapping[str, str], place: Place) -> Iterator[Control]:
    """A button for each move that has a label. Moves that differ only in their player share a list of names."""
    for key, group in groupby(moves, lambda action: key_for(action, labels)):
        by_player = {getattr(action, "player", ""): action for action in group}
        if key and (action := by_player.get("")):
            home = Place.RESPONSE if isinstance(action, Believe | Call) else place
            control = button(key.replace(" ", "-"), Move((action,)), home, labels[key])
            if table.playing.anyone_may(action, table.house_rules):
                yield from _for_anyone(table, control, action)
            else:
                yield replace(control, turn=_mover(table, action))
        elif key:
            yield picker(key, labels[key], by_player, place)


def _for_anyone(table: Table, control: Control, action: Action) -> Iterator[Control]:
    """A seated phone makes the move as its own player. A shared one asks who made it."""

    def may(player: Player) -> bool:
        turn = actions.GiveTurn(table.seats.name(player), takes_over=True)
        return player == table.standing.turn or (allows(table, turn) and allows(apply(table, turn)[0], action))

    def read(who: str) -> Tap:
        return Tap(f"{who}: {control.label}", Move((action,), by=who))

    players = tuple(player for player in table.seats.present if player not in table.computers and may(player))
    yield replace(control, whose=players if len(players) > 1 else (SHARED, *players))
    if len(players) > 1:
        names, question = tuple(map(table.seats.name, players)), label_of("who-called")
        yield replace(control, kind=Kind.PLAYERS, read=read, choices=names, about=question, whose=(SHARED,))
