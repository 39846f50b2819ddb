"""From the notes that a phrase leaves to the meaning that it has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import partial

from engine import actions
from engine.actions import Action
from engine.dice import FACES, roll_of, totalling
from engine.game import TOTAL_WAITS
from engine.games import GAMES
from engine.stored import CLASSES
from lexicon import meanings
from lexicon.context import Context
from lexicon.meanings import Doubt, Meaning, Move, TableTalk, Unclear
from lexicon.names import is_familiar, name_from, names_from, newcomers, split_names, without_is
from lexicon.own_words import own_words_for
from lexicon.templates import Note
from lexicon.words import NOT_MADE_OUT, words_of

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
        """One of a hundred or more comes figure by figure."""
        figures = "".join(value for key, value in self.notes if key == "figure")
        return int(self.value("number")) if self.has("number") else int(figures) if figures else None

    def count(self) -> int:
        return 1 if (number := self.number()) is None else number

    def minutes(self) -> int | None:
        if self.has("minutes"):
            return int(self.value("minutes"))
        return self.count() * 60 if self.has("hours") else self.number()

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

    def subjects(self) -> tuple[str, ...]:
        """The players with no role, each once."""
        return tuple(dict.fromkeys(player for role, player in self.players() if not role))

    def player(self, role: str = "") -> str:
        return next(player for each, player in self.players() if each == role)


def build(means: Sequence[str], said: Said) -> Meaning:
    meaning = _build(means, said)
    return meanings.Retracted() if said.has("retracted") and meaning != TableTalk() else meaning


def _build(means: Sequence[str], said: Said) -> Meaning:
    built = [BUILDERS[name](said) if name in BUILDERS else _action(name, said) for name in means]
    made: list[Action] = []
    for each in built:
        if not isinstance(each, Action | Move):
            return each
        made += each.actions if isinstance(each, Move) else [each]
    return Move(tuple(made), addressed=said.has("addressed"), by=said.player_as("by")) if made else TableTalk()


def _action(stored_name: str, said: Said) -> Action:
    """Each field is the note of its name, or the player with that role. `player` is the one with no role."""
    kind: type[Action] = CLASSES[stored_name]
    values: dict[str, object] = {}
    for field in fields(CLASSES[stored_name]):
        if field.type is bool:
            values[field.name] = said.has(field.name)
        elif field.type is int:
            values[field.name] = said.number()
        elif field.name == "player":
            values[field.name] = said.player_as("")
        else:
            values[field.name] = said.value(field.name) if said.has(field.name) else said.player_as(field.name)
    return kind(**values)


def _dice(said: Said, due: int, only_a_number: bool) -> Action | Unclear:
    """What was heard is never bent to fit: the wrong dice are a typed miss."""
    faces = said.faces()
    if said.has("named"):
        return _action(said.value("named"), said) if due == GAMES[said.context.game].dice else Unclear(Doubt.COUNT, due)
    if impossible := [face for face in faces if face not in FACES]:
        return Unclear(Doubt.FACE, impossible[0])
    if len(faces) > 1:
        if said.has("total") and int(said.value("total")) != sum(faces):
            return Unclear(Doubt.COUNT, due)
        return actions.Dice(roll_of(*faces)) if len(faces) == due else Unclear(Doubt.COUNT, due)
    total = faces[0] if faces else int(said.value("total"))
    rolls = totalling(total, due)
    if only_a_number:
        return actions.Total(total) if rolls else Unclear(Doubt.FACE, total) if due == 1 else Unclear(Doubt.COUNT, due)
    if due != 2 or not rolls:
        return Unclear(Doubt.COUNT, due)
    return actions.Dice(*rolls) if len(rolls) == 1 else Unclear(Doubt.TOTAL, total)


def _dice_due(said: Said) -> Action | Unclear:
    if said.has("due"):  # The words before the dice have settled how many are thrown.
        return _dice(said, int(said.value("due")), only_a_number=True)
    return _dice(said, said.context.dice_due, said.context.awaiting in TOTAL_WAITS)


def _correction(said: Said) -> Meaning:
    counted = said.context.last_dice
    action = _dice(said, counted or GAMES[said.context.game].dice, only_a_number=bool(counted))
    if isinstance(action, Unclear):
        # There are no such dice to replace, but they may be what is due now.
        action = _dice_due(said)
        if isinstance(action, Unclear):
            return action if len(said.faces()) > 1 else TableTalk()
    return meanings.Correction(action, repeating=said.has("repeating"), outright=said.has("outright"))


def _muddle(said: Said) -> Unclear:
    impossible = [face for face in said.faces() if face not in FACES]
    return Unclear(Doubt.FACE, impossible[0]) if impossible else Unclear(Doubt.COUNT, said.context.dice_due)


def _missed(said: Said) -> Meaning:
    action = _dice(said, GAMES[said.context.game].dice, only_a_number=False)
    return action if isinstance(action, Unclear) else meanings.Missed(Move((action,), by=said.player_as("by")))


def _join(said: Said) -> Meaning:
    """Several may join at once. They then sit in the order in which they were named."""
    context = said.context
    if said.has("acquaintance"):
        names: Sequence[str] = [context.acquaintances[int(said.value("acquaintance"))]]
    else:
        # In "Tom's just joined", the "'s" is no part of the name.
        text = without_is(said.own_words) or ("" if said.has("is") else said.own_words)
        names = newcomers(text, (*context.players, *context.acquaintances))
    after, before = said.player_as("after"), said.player_as("before")
    neighbours = [after, *names] if after else [None] * len(names)
    joins = (actions.Join(name, neighbour, before) for name, neighbour in zip(names, neighbours, strict=False))
    # "Eve's here" seats her, but "pizza's here" seats nobody.
    is_talk = said.has("in_passing") and not all(is_familiar(name, context.acquaintances) for name in names)
    return Move(tuple(joins)) if names and not is_talk else TableTalk()


def _with_name(make: Callable[[Said, str], Action | Meaning]) -> Callable[[Said], Action | Meaning]:
    def builder(said: Said) -> Action | Meaning:
        if said.has("acquaintance"):
            return make(said, said.context.acquaintances[int(said.value("acquaintance"))])
        name = name_from(said.own_words, (*said.context.players, *said.context.acquaintances))
        return make(said, name) if name else TableTalk()

    return builder


def _for_each(make: Callable[[Said], Action]) -> Callable[[Said], Move]:
    """One action for each player that the sentence is about: "Dev and Cat drink"."""

    def about(said: Said, player: str) -> Said:
        return replace(said, notes=(("player", str(said.context.players.index(player))), *said.notes))

    return lambda said: Move(tuple(make(about(said, player)) for player in said.subjects()))


def _forget(said: Said) -> Action | Meaning:
    if said.players():
        return meanings.Forget(said.player())
    return _with_name(lambda _, name: meanings.Forget(name))(said)


def _introduce(said: Said) -> Meaning:
    """What follows the wake word may be a question or a request, so it is a list of names only if each could be one."""
    names = names_from(said.own_words, said.context.acquaintances, said.context.spoken)
    if "me" in map(str.casefold, split_names(said.own_words)):
        return Unclear(Doubt.WHO)
    if said.context.dialect.wake_word in map(str.casefold, names) or (
        said.has("addressed") and not all(map(name_from, names))
    ):
        return TableTalk()
    return meanings.Introduce(names) if names else TableTalk()


def _rule_text(said: Said) -> str:
    """A full stop is no part of a rule, but the recogniser's mark for unknown words is."""
    return said.own_words if said.own_words.endswith(NOT_MADE_OUT) else re.sub(r"[.!\s]+$", "", said.own_words)


def _with_rule(make: Callable[[str], Action]) -> Callable[[Said], Action | Meaning]:
    """In "my rule is", the last word is the rest of the opening and not the rule."""

    def builder(said: Said) -> Action | Meaning:
        is_opening = words_of(said.own_words) in (("is",), ("that",), ("is", "that"), ("saying",))
        return Unclear(Doubt.RULE) if is_opening else make(_rule_text(said))

    return builder


# For meanings that need more than `_action` does.
BUILDERS: dict[str, Callable[[Said], Action | Meaning]] = {
    "dice": _dice_due,
    "correction": _correction,
    "missed": _missed,
    "muddle": _muddle,
    "unclear": lambda said: Unclear(Doubt(said.value("doubt"))),
    "make-rule": _with_rule(actions.MakeRule),
    "add-rule": _with_rule(actions.AddRule),
    "name": lambda said: actions.Name(said.subjects()),
    "join": _join,
    "leave": _for_each(partial(_action, "leave")),
    "go-away": _for_each(partial(_action, "go-away")),
    "come-back": _for_each(partial(_action, "come-back")),
    "play-for-points": _for_each(partial(_action, "play-for-points")),
    "rename": _with_name(lambda said, name: actions.Rename(said.player(), name)),
    "rewrite-rule": lambda said: actions.RewriteRule(said.number(), _rule_text(said) or None),
    "penalise": _for_each(lambda said: actions.Penalise(said.player(), said.count())),
    "penalise-all": lambda said: actions.PenaliseAll(said.count()),
    "penalise-others": lambda said: Move(
        tuple(actions.Penalise(each, said.count()) for each in said.context.players if each not in said.subjects())
    ),
    "set-house-rule": lambda said: actions.SwitchHouseRule(said.value("rule"), True, str(said.count())),
    "own-words": lambda said: own_words_for(said.value("rule"), said.own_words, said.context.players),
    "take-off": _for_each(lambda said: actions.TakeOff(said.player(), said.count())),
    "set-total": _for_each(partial(_action, "set-total")),
    "move-penalty": lambda said: actions.MovePenalty(said.player_as(""), said.player_as("to"), said.number()),
    "last-round": lambda said: actions.LastRound(said.has("on"), said.minutes()),
    "look-back": lambda said: meanings.LookBack(meanings.Past(said.value("past"))),
    "forget": _forget,
    "retracted": lambda said: meanings.Retracted(),
    "suggested-rule": lambda said: meanings.SuggestedRule(),
    "nickname": _with_name(lambda said, name: actions.Nickname(said.player(), name)),
    "cap": lambda said: actions.Cap(said.number()),
    "undo": lambda said: meanings.Undo(),
    "choose": lambda said: meanings.Choose(int(said.value("number")) - 1),
    "question": lambda said: meanings.Question(said.value("about") if said.has("about") else said.own_words),
    "respell": _with_name(lambda said, name: meanings.Respell(name)),
    "spoke": lambda said: meanings.Spoke(said.player()),
    "introduce": _introduce,
    "adjust": lambda said: meanings.Adjust(meanings.Adjustment(said.value("adjustment"))),
    "remind-of-water": lambda said: meanings.RemindOfWater(
        (said.minutes() or WATER_MINUTES) if said.has("on") else None
    ),
}
