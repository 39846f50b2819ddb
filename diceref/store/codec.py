"""Values as stored text. The names in these tables are the format, and old evenings are read by them for ever.

Never change or remove a stored name. When a Python field is renamed, write `stored=new_name`. A new kind or field
needs a higher FORMAT, a default that suits old evenings, and a fixture of its own.
"""

import json
import zlib
from typing import Any

from diceref.evening import history, reply
from engine import actions, events, seats, table
from engine.games.mexican import ranking
from engine.games.mexican import rules as mexican
from engine.games.three_man import rules as three_man
from engine.games.three_man import rulings

FORMAT = 1

_KINDS: dict[str, tuple[type, str]] = {
    "entry": (history.Entry, "at heard corrects actions events table last_dice"),
    "last-dice": (history.LastDice, "before dice since"),
    "manners": (reply.Manners, "slang water_minutes"),
    # The state.
    "table": (table.Table, "game play seats drinks rules house_rules stakes poured paused ending over"),
    "seats": (seats.Seats, "names away"),
    "stakes": (table.Stakes, "unit cap for_points"),
    "ranking": (ranking.Ranking, "straights exact_claims"),
    "claim": (mexican.Claim, "claimant roll mexican ranking"),
    "claiming": (mexican.Claiming, "player claim may_call"),
    "responding": (mexican.Responding, "player claim"),
    "confirming": (mexican.Confirming, "player claim before"),
    "revealing": (mexican.Revealing, "player claim"),
    "flipping": (mexican.Flipping, "player claim flipper doubled may_call"),
    "paying": (mexican.Paying, "player claim flipper doubled dice"),
    "lawmaking": (mexican.Lawmaking, "player claim"),
    "roll-off": (three_man.RollOff, "waiting totals tie_break"),
    "turn": (three_man.Turn, "roller three_man crowned due may_hand_on streak"),
    "asked": (three_man.Asked, "ask roll"),
    "penalty": (three_man.Penalty, "player doubles"),
    # Actions.
    "dice": (actions.Dice, "roll"),
    "total": (actions.Total, "number"),
    "say-mexican": (actions.SayMexican, ""),
    "believe": (actions.Believe, ""),
    "call": (actions.Call, ""),
    "give-up": (actions.GiveUp, ""),
    "verdict": (actions.Verdict, "bluffed"),
    "flip": (actions.Flip, "caught"),
    "answer": (actions.Answer, "yes"),
    "skip": (actions.Skip, ""),
    "make-rule": (actions.MakeRule, "text"),
    "crown": (actions.Crown, "player"),
    "name": (actions.Name, "players"),
    "give-doubles": (actions.GiveDoubles, "drinker roller"),
    "sloppy": (actions.Sloppy, ""),
    "join": (actions.Join, "player after before"),
    "leave": (actions.Leave, "player heir"),
    "go-away": (actions.GoAway, "player heir"),
    "come-back": (actions.ComeBack, "player"),
    "rename": (actions.Rename, "player name"),
    "give-turn": (actions.GiveTurn, "player"),
    "pause": (actions.Pause, ""),
    "resume": (actions.Resume, ""),
    "end": (actions.End, ""),
    "switch-game": (actions.SwitchGame, "game"),
    "switch-house-rule": (actions.SwitchHouseRule, "rule on"),
    "rewrite-rule": (actions.RewriteRule, "number text"),
    "penalise": (actions.Penalise, "player count"),
    "waive": (actions.Waive, "player"),
    "play-for-points": (actions.PlayForPoints, "player on"),
    "count-in": (actions.CountIn, "unit"),
    "cap": (actions.Cap, "most"),
    # Events.
    "drinks": (events.Drinks, "player count reason"),
    "claimed": (events.Claimed, "player roll mexican"),
    "fell-short": (events.FellShort, "player roll to_beat"),
    "believed": (events.Believed, "player"),
    "called": (events.Called, "player"),
    "revealed": (events.Revealed, "claimant caller shown bluffed"),
    "flipped": (events.Flipped, "player caught"),
    "rolled": (events.Rolled, "player roll rulings"),
    "counted": (events.Counted, "player total"),
    "tied": (events.Tied, "players"),
    "crowned": (events.Crowned, "player"),
    "title-loosened": (events.TitleLoosened, "holder uncrowned"),
    "streak-grew": (events.StreakGrew, "player length"),
    "dice-spilled": (events.DiceSpilled, "player"),
    "rule-made": (events.RuleMade, "text"),
    "dropped": (events.Dropped, ""),
    "voided": (events.Voided, ""),
    "table-changed": (events.TableChanged, "action"),
    "ended": (events.Ended, ""),
}
CONSTANTS = {
    "ask-doubles": rulings.Ask.DOUBLES,
    "ask-rule": rulings.Ask.RULE,
    "ask-minority": rulings.Ask.MINORITY,
    "ask-nose": rulings.Ask.NOSE,
}

CLASSES = {kind: cls for kind, (cls, _) in _KINDS.items()}
FIELDS = {
    kind: {field.partition("=")[0]: field.rpartition("=")[2] for field in fields.split()}
    for kind, (_, fields) in _KINDS.items()
}
"""For each kind, its stored names with their Python names."""
_KIND_OF = {meant: kind for kind, meant in (CLASSES | CONSTANTS).items()}


class Garbled(Exception):
    """Stored text is not what was written."""


def encode(value: object) -> str:
    """A checksum, which SQLite does not keep, and then JSON."""
    return _sealed(json.dumps(_plain(value), separators=(",", ":")))


def decode(text: str) -> Any:
    try:
        return json.loads(checked(text).partition(" ")[2], object_hook=_revived)
    except (ValueError, KeyError, TypeError) as error:
        raise Garbled from error


def checked(text: object) -> str:
    if not isinstance(text, str) or text != _sealed(text.partition(" ")[2]):
        raise Garbled
    return text


def _sealed(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x} {text}"


def _plain(value: object) -> object:
    if value is None or type(value) in (str, int, float, bool):
        return value
    match value:
        case tuple():
            return [_plain(each) for each in value]
        case frozenset():
            return {"kind": "set", "of": sorted(value)}
        case dict():
            return {"kind": "map", "of": list(value.items())}
        case rulings.Ask():
            return {"kind": _KIND_OF[value]}
    kind = _KIND_OF[type(value)]
    return {"kind": kind} | {stored: _plain(getattr(value, name)) for stored, name in FIELDS[kind].items()}


def _revived(stored: dict[str, Any]) -> object:
    match stored.pop("kind"):
        case "set":
            return frozenset(stored["of"])
        case "map":
            return dict(stored["of"])
        case kind if kind in CONSTANTS:
            return CONSTANTS[kind]
        case kind:
            return CLASSES[kind](**{FIELDS[kind][name]: _frozen(value) for name, value in stored.items()})


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
