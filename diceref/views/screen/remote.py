"""The moves that a page offers now. The engine is asked which are possible, so the rules are not repeated here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from diceref.evening.evening import Tap
from diceref.evening.reply import Gathering
from diceref.views.screen.scene import Moment, wording
from engine import actions
from engine.actions import Action
from engine.dice import digits, ways
from engine.game import Awaiting
from engine.games import GAMES
from engine.referee import LONGEST_RULE, apply
from engine.refusals import Refusal
from engine.table import LONGEST_NAME, Table
from lexicon.meanings import Introduce, Meaning, Move, Respell, Undo
from lexicon.names import split_names
from lexicon.narrator import game_title
from lexicon.parser import LONGEST_LINE
from lexicon.slang import in_numbers
from lexicon.words import listed, tidy, words_of

ANSWERS: dict[str, Action] = {"yes": actions.Answer(yes=True), "no": actions.Answer(yes=False)}
# The two answers that a wait asks for.
PAIRS: dict[Awaiting, dict[str, Action]] = {
    Awaiting.CONFIRM: ANSWERS,
    Awaiting.RESPONSE: {"believe": actions.Believe(), "call": actions.Call()},
    Awaiting.REVEAL: {"true": actions.Verdict(bluffed=False), "bluff": actions.Verdict(bluffed=True)},
    Awaiting.FLIP: {"caught": actions.Flip(caught=True), "missed": actions.Flip(caught=False)},
}
ASIDES: dict[str, Action] = {
    "call": actions.Call(),
    "mexican": actions.SayMexican(),
    "give-up": actions.GiveUp(),
    "sloppy": actions.Sloppy(),
    "skip": actions.Skip(),
}

label_of = partial(wording, "control")


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: str
    """How it is worked: "button", "dice", "players" or "text"."""
    read: Callable[..., Tap]
    """Takes the values that were tapped or typed."""
    place: str = "main"
    """Or "aside", or "more"."""
    choices: tuple[str, ...] = ()
    fewest: int = 1
    most: int = 1
    """Values; or for text, characters."""
    urgent: bool = True
    """It answers the table as the player saw it, and lapses when that changes."""

    def as_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("name", "label", "kind", "place", "choices", "fewest", "most")}

    def tap(self, values: Sequence[object], seen: int) -> Tap | None:
        """None unless the values are ones that this control offers."""
        match self.kind, values:
            case "text", [str(text)] if len(text) <= self.most and tidy(text):
                tap = self.read(tidy(text))
            case _ if self.fewest <= len(values) <= self.most and all(value in self.choices for value in values):
                tap = self.read(*values)
            case _:
                return None
        return replace(tap, seen=seen if self.urgent else None)


def controls_for(moment: Moment) -> list[Control]:
    table = moment.reply.table
    if isinstance(table, Gathering):
        return list(_setting_up(table))
    if table.over:
        return []
    pair = PAIRS.get(table.standing.awaiting, {})
    moves = list(_buttons(table, pair))
    if pair is not ANSWERS:
        asides = {name: action for name, action in ASIDES.items() if name not in pair}
        moves += [*_dice(table), *_questions(table), *_buttons(table, asides, "aside")]
    undo = [_button("undo", Undo(), "aside")] if moment.recent else []
    ask = _text("ask", LONGEST_LINE // 2, lambda text: Tap(_addressed(text, moment.wake_word), None))
    return [*moves, *undo, replace(ask, place="aside", urgent=False), *([] if table.ending else _hosting(table))]


def _addressed(text: str, wake_word: str) -> str:
    wake_words = words_of(wake_word)
    return text if words_of(text)[: len(wake_words)] == wake_words else f"{wake_word}, {text}"


def _setting_up(gathering: Gathering) -> Iterator[Control]:
    match gathering.awaiting:
        case Awaiting.SETUP_GAME:
            for game in GAMES:
                yield _button(game, Move((actions.SwitchGame(game),)), label=game_title(game))
        case Awaiting.SETUP_OFFER | Awaiting.SETUP_CHECK:
            yield from (_button(name, Move((answer,))) for name, answer in ANSWERS.items())
        case Awaiting.SETUP_PLAYERS:
            yield _text("players", LONGEST_LINE, lambda text: Tap(text, Introduce(split_names(text))))
        case Awaiting.SETUP_NICKNAME:
            yield _text("nickname", LONGEST_NAME, lambda text: Tap(text, Respell(text)))
            yield _button("keep", Move((actions.Skip(),)), "aside")


def _dice(table: Table) -> Iterator[Control]:
    now = table.standing
    # Dice would drop these questions unanswered, which a slip of the finger must not do. Skip is there for that.
    if now.awaiting in (Awaiting.NAMES, Awaiting.RULE):
        return
    throws: dict[str, tuple[str, Action]] = {
        digits(roll): (in_numbers(roll), actions.Dice(roll) if now.dice > 1 else actions.Total(roll[0]))
        for roll in ways(now.dice)
    }
    if possible := tuple(roll for roll, (_, action) in throws.items() if _allows(table, action)):
        label = wording("dice", now.awaiting)
        yield Control("dice", label, "dice", lambda roll: _tap(*throws[roll]), choices=possible)


def _questions(table: Table) -> Iterator[Control]:
    now, present = table.standing, table.seats.present
    if now.awaiting is Awaiting.RULE:
        yield _text("rule", LONGEST_RULE, lambda text: _tap(text, actions.MakeRule(text)))
    if now.awaiting is Awaiting.NAMES:
        doubles = now.about == "doubles"
        fewest, most = (2, 2) if doubles else (1, len(present) // 2 if now.about == "minority" else 1)
        yield Control(
            now.about,
            label_of(now.about),
            "players",
            lambda *players: _tap(listed(players), actions.Name(players)),
            choices=tuple(player for player in present if not doubles or player != now.turn),
            fewest=fewest,
            most=most,
        )
    yield from _picker(table, "crown", actions.Crown, "aside")


def _hosting(table: Table) -> Iterator[Control]:
    """Running the table, as against playing at it."""
    short = table.standing.awaiting is Awaiting.PLAYERS
    if table.paused:
        yield _button("resume", Move((actions.Resume(),)))
    yield from _picker(table, "back", actions.ComeBack, "main" if short else "more")
    if len(table.seats.names) < table.playing.most:
        join = _text("join", LONGEST_NAME, lambda name: _tap(name, actions.Join(name)))
        yield replace(join, place="main" if short else "more")
    yield from _picker(table, "away", actions.GoAway, "more")
    for game in GAMES:
        if _allows(table, switch := actions.SwitchGame(game)):
            yield _button(game, Move((switch,)), "more", label_of("switch", game=game_title(game)))
    pause: dict[str, Action] = {} if table.paused else {"pause": actions.Pause()}
    yield from _buttons(table, {**pause, "end": actions.End()}, "more")


def _buttons(table: Table, candidates: dict[str, Action], place: str = "main") -> Iterator[Control]:
    return (_button(name, Move((action,)), place) for name, action in candidates.items() if _allows(table, action))


def _button(name: str, meaning: Meaning, place: str = "main", label: str = "") -> Control:
    label = label or label_of(name)
    return Control(name, label, "button", lambda: Tap(label, meaning), place, fewest=0, most=0)


def _picker(table: Table, name: str, action: Callable[[str], Action], place: str) -> Iterator[Control]:
    if players := tuple(player for player in table.seats.names if _allows(table, action(player))):
        label = label_of(name)
        yield Control(name, label, "players", lambda who: _tap(f"{label}: {who}", action(who)), place, players)


def _text(name: str, longest: int, read: Callable[[str], Tap]) -> Control:
    return Control(name, label_of(name), "text", read, most=longest)


def _tap(label: str, action: Action) -> Tap:
    return Tap(label, Move((action,)))


def _allows(table: Table, action: Action) -> bool:
    try:
        apply(table, action)
    except Refusal:
        return False
    return True
