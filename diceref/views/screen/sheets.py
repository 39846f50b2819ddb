"""The page's two other views: each game's rules on one sheet, and the evening so far."""

from dataclasses import asdict

from diceref.evening.history import History
from diceref.evening.summary import figure_names, summarise
from engine.games import GAMES
from engine.table import Stakes
from lexicon.narrator import Narrator, game_title
from lexicon.rulebook import cheat_sheet

# A chart shows no more, and every page is sent them.
MOST_STEPS = 100


def sheets_of(house_rules: frozenset[str], stakes: Stakes, narrator: Narrator) -> list[dict[str, object]]:
    sheets = {game_title(game): cheat_sheet(game, house_rules, stakes, narrator) for game in GAMES}
    return [{"game": game, "sections": list(map(asdict, sections))} for game, sections in sheets.items()]


def evening_of(history: History) -> dict[str, object]:
    summary = summarise(history)
    tallies = []
    for tally in summary.tallies:
        steps = tally.drinks_over_time
        tallies.append(vars(tally) | {"drinks_over_time": [*steps[: -1 : len(steps) // MOST_STEPS + 1], steps[-1]]})
    return {"seconds": summary.seconds, "tallies": tallies, "figures": figure_names()}
