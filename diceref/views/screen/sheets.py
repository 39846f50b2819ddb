"""The page's two other views: the rules on one sheet, and the evening so far."""

from dataclasses import asdict

from diceref.evening.history import History
from diceref.evening.summary import figure_names, summarise
from engine.table import Table
from lexicon.narrator import Narrator
from lexicon.rulebook import cheat_sheet

# A chart shows no more, and every page is sent them.
MOST_STEPS = 100


def rules_of(table: Table, narrator: Narrator) -> list[dict[str, object]]:
    return [asdict(section) for section in cheat_sheet(table.game, table.house_rules, table.stakes, narrator)]


def evening_of(history: History) -> dict[str, object]:
    summary = summarise(history)
    tallies = []
    for tally in summary.tallies:
        steps = tally.drinks_over_time
        tallies.append(vars(tally) | {"drinks_over_time": [*steps[: -1 : len(steps) // MOST_STEPS + 1], steps[-1]]})
    return {"seconds": summary.seconds, "tallies": tallies, "figures": figure_names()}
