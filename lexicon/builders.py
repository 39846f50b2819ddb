"""From the notes that a phrase leaves to the meaning that it has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from engine import actions
from engine.actions import Action
from engine.dice import FACES, roll_of, totalling
from engine.game import Awaiting
from engine.games import GAMES
from lexicon import meanings
from lexicon.context import Context
from lexicon.meanings import Meaning, Move, TableTalk, Unclear
from lexicon.names import name_from, names_from
from lexicon.templates import Note

WATER_MINUTES = 30


@dataclass(frozen=True)
class Said:
    notes: tuple[Note, ...]
    own_words: str
    """What stood where the phrase allows any words."""
    context: Context

    def has(self, key: str) -> bool:
        return any(noted == key for noted, _ in self.notes)

    def value(self, key: str) -> str:
        return next(value for noted, value in self.notes if noted == key)

    def number(self) -> int | None:
        return int(self.value("number")) if self.has("number") else None

    def faces(self) -> list[int]:
        found, times = [], 1
        for key, value in self.notes:
            if key == "times":
                times = int(value)
            elif key == "die":
                found += [int(value)] * times
                times = 1
        return found

    def players(self) -> list[tuple[str, str]]:
        """Each player named, with the role that the phrase gave them, if any."""
        found, role = [], ""
        for key, value in self.notes:
            if key == "role":
                role = value
            elif key == "player":
                found.append((role, self.context.players[int(value)]))
                role = ""
        return found

    def player_as(self, role: str) -> str | None:
        return next((player for each, player in self.players() if each == role), None)

    def player(self, role: str = "") -> str:
        return next(player for each, player in self.players() if each == role)


def build(means: Sequence[str], said: Said) -> Meaning:
    built = [BUILDERS[name](said) for name in means]
    for each in built:
        if not isinstance(each, Action):
            return each
    return Move(cast(tuple[Action, ...], tuple(built)), addressed=said.has("addressed")) if built else TableTalk()


def _dice(said: Said, due: int, only_a_number: bool) -> Action | Unclear:
    """What was heard is never bent to fit: the wrong dice are a typed miss."""
    faces = said.faces()
    if said.has("mexican"):
        return actions.SayMexican() if due == GAMES["mexican"].dice else Unclear("count", due)
    if impossible := [face for face in faces if face not in FACES]:
        return Unclear("face", impossible[0])
    if len(faces) > 1:
        if said.has("total") and int(said.value("total")) != sum(faces):
            return Unclear("count", due)
        return actions.Dice(roll_of(*faces)) if len(faces) == due else Unclear("count", due)
    total = faces[0] if faces else int(said.value("total"))
    rolls = totalling(total, due)
    if only_a_number:
        return actions.Total(total) if rolls else Unclear("face", total) if due == 1 else Unclear("count", due)
    if due != 2 or not rolls:
        return Unclear("count", due)
    return actions.Dice(*rolls) if len(rolls) == 1 else Unclear("total", total)


def _dice_due(said: Said) -> Action | Unclear:
    return _dice(said, said.context.dice_due, said.context.awaiting in (Awaiting.PENALTY_ROLL, Awaiting.ROLL_OFF))


def _correction(said: Said) -> Meaning:
    counted = said.context.last_dice
    action = _dice(said, counted or GAMES[said.context.game].dice, only_a_number=bool(counted))
    if isinstance(action, Unclear):
        # There are no such dice to replace, but they may be what is due now.
        action = _dice_due(said)
        if isinstance(action, Unclear):
            return action if len(said.faces()) > 1 else TableTalk()
    return meanings.Correction(action, repeating=said.has("repeating"))


def _muddle(said: Said) -> Unclear:
    impossible = [face for face in said.faces() if face not in FACES]
    return Unclear("face", impossible[0]) if impossible else Unclear("count", said.context.dice_due)


def _with_name(make: Callable[[Said, str], Action | Meaning]) -> Callable[[Said], Action | Meaning]:
    def builder(said: Said) -> Action | Meaning:
        if said.has("acquaintance"):
            return make(said, said.context.acquaintances[int(said.value("acquaintance"))])
        name = name_from(said.own_words, (*said.context.players, *said.context.acquaintances))
        return make(said, name) if name else TableTalk()

    return builder


def _introduce(said: Said) -> Meaning:
    names = names_from(said.own_words, said.context.acquaintances, said.context.spoken)
    return meanings.Introduce(names) if names else TableTalk()


def _rule_text(said: Said) -> str:
    return re.sub(r"[.!\s]+$", "", said.own_words)


BUILDERS: dict[str, Callable[[Said], Action | Meaning]] = {
    "dice": _dice_due,
    "flipped_dice": lambda said: _dice(said, 1 if said.has("caught") else 2, only_a_number=True),
    "correction": _correction,
    "muddle": _muddle,
    "believe": lambda said: actions.Believe(),
    "call": lambda said: actions.Call(),
    "give_up": lambda said: actions.GiveUp(),
    "verdict": lambda said: actions.Verdict(bluffed=said.has("bluffed")),
    "flip": lambda said: actions.Flip(caught=said.has("caught")),
    "answer": lambda said: actions.Answer(yes=said.has("yes")),
    "skip": lambda said: actions.Skip(),
    "make_rule": lambda said: actions.MakeRule(_rule_text(said)),
    "crown": lambda said: actions.Crown(said.player()),
    "name": lambda said: actions.Name(tuple(player for role, player in said.players() if not role)),
    "give_doubles": lambda said: actions.GiveDoubles(said.player("drinker"), said.player("roller")),
    "sloppy": lambda said: actions.Sloppy(),
    "join": _with_name(lambda said, name: actions.Join(name, said.player_as("after"), said.player_as("before"))),
    "leave": lambda said: actions.Leave(said.player(), said.player_as("heir")),
    "go_away": lambda said: actions.GoAway(said.player(), said.player_as("heir")),
    "come_back": lambda said: actions.ComeBack(said.player()),
    "rename": _with_name(lambda said, name: actions.Rename(said.player(), name)),
    "give_turn": lambda said: actions.GiveTurn(said.player()),
    "pause": lambda said: actions.Pause(),
    "resume": lambda said: actions.Resume(),
    "end": lambda said: actions.End(),
    "switch_game": lambda said: actions.SwitchGame(said.value("game")),
    "switch_house_rule": lambda said: actions.SwitchHouseRule(said.value("rule"), on=said.has("on")),
    "rewrite_rule": lambda said: actions.RewriteRule(said.number(), _rule_text(said) or None),
    "penalise": lambda said: actions.Penalise(said.player(), said.number() or 1),
    "waive": lambda said: actions.Waive(said.player_as("")),
    "play_for_points": lambda said: actions.PlayForPoints(said.player(), on=said.has("on")),
    "count_in": lambda said: actions.CountIn(said.value("unit")),
    "cap": lambda said: actions.Cap(said.number()),
    "undo": lambda said: meanings.Undo(),
    "choose": lambda said: meanings.Choose(int(said.value("number")) - 1),
    "question": lambda said: meanings.Question(said.own_words),
    "respell": _with_name(lambda said, name: meanings.Respell(name)),
    "introduce": _introduce,
    "adjust": lambda said: meanings.Adjust(said.value("manner")),
    "remind_of_water": lambda said: meanings.RemindOfWater(
        (said.number() or WATER_MINUTES) if said.has("on") else None
    ),
}
