"""The page's two other views: each game's rules on one sheet, and the evening so far."""

from collections.abc import Sequence
from dataclasses import asdict

from diceref.evening.history import History
from diceref.evening.honours import Honour, honours
from diceref.evening.regulars import Regular, column_names
from diceref.evening.summary import Summary, summarise
from engine.games import GAMES
from engine.table import Stakes
from lexicon.narrator import Narrator, game_title
from lexicon.rulebook import cheat_sheet
from lexicon.words import listed

# A chart shows no more, and every page is sent them.
MOST_STEPS = 100
MOST_REGULARS = 10


def sheets_of(house_rules: frozenset[str], stakes: Stakes, narrator: Narrator) -> list[dict[str, object]]:
    sheets = {game_title(game): cheat_sheet(game, house_rules, stakes, narrator) for game in GAMES}
    return [{"game": game, "sections": list(map(asdict, sections))} for game, sections in sheets.items()]


def evening_of(history: History | None, regulars: Sequence[Regular] = ()) -> dict[str, object]:
    """Before a game there are only the regulars."""
    summary = summarise(history) if history else Summary(0, ())
    tallies = []
    for tally in summary.tallies:
        steps = tally.drinks_over_time
        tallies.append(vars(tally) | {"drinks_over_time": [*steps[: -1 : len(steps) // MOST_STEPS + 1], steps[-1]]})
    return {
        "seconds": summary.seconds,
        "tallies": tallies,
        "honours": list(map(_honour, honours(history))) if history else [],
        "over": bool(history and history.table.over),
        "regulars": {"columns": column_names(), "rows": list(map(asdict, regulars[:MOST_REGULARS]))},
    }


def _honour(honour: Honour) -> dict[str, str]:
    who = listed(honour.players)
    # The title and the names are shown large, so the sentence need not repeat them.
    why = honour.sentence.removeprefix(f"{honour.title}: {who}, ").removesuffix(".")
    return {"title": honour.title, "who": who, "why": why}
