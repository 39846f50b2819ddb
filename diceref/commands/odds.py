"""`odds`: the tables for side bets."""

from dataclasses import dataclass
from fractions import Fraction

from diceref import console
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import load_settings
from engine.dice import Roll, digits, ways
from engine.games import GAMES
from engine.games.mexican.odds import chance_of_beating
from engine.games.mexican.ranking import MEXICAN, Ranking
from engine.games.three_man.odds import chance_of_exact_streak, chance_of_streak
from engine.games.three_man.rulings import rulings_for
from engine.odds import chance_of_roll
from lexicon.narrator import game_title
from lexicon.rulebook.chances import LIGHTNING, LOTTERY

STREAKS = (*range(1, 13), 15, 18, 24, 30, LIGHTNING, LOTTERY)
BAR_WIDTH = 30


@dataclass(frozen=True)
class Line:
    label: str
    chances: dict[str, Fraction]
    """By their names in JSON. The last is drawn as a bar."""
    note: str = ""


@dataclass(frozen=True)
class Chart:
    game: str
    key: str
    """What the labels are: "dice" or "streak"."""
    title: str
    lines: list[Line]


def odds(game: options.Game = None, rule: options.Rules = None, json: options.Json = False) -> None:
    """Print the chance of each roll, of beating each claim, and of a streak."""
    games = [choices.game_named(game)] if game else list(GAMES)
    ranking = Ranking.under(choices.house_rules_named(rule or [], load_settings().house_rules))
    for chart in (_claims(ranking), _rolls(), _streaks()):
        if chart.game in games:
            (_print_json if json else _draw)(chart)


def _claims(ranking: Ranking) -> Chart:
    def note(roll: Roll) -> str:
        if ranking.is_mexican(roll):
            return "Mexican"
        return "makes a rule" if roll == MEXICAN else "triple" if len(set(roll)) == 1 else ""

    lines = [
        Line(digits(roll), {"rolled": chance_of_roll(roll), "beaten": chance_of_beating(roll, ranking)}, note(roll))
        for roll in ranking.ladder()
    ]
    return Chart("mexican", "dice", "the chance of beating each claim", lines)


def _rolls() -> Chart:
    def note(roll: Roll) -> str:
        return ", ".join(ruling.name for ruling in rulings_for(roll)) or "pass the dice"

    lines = [Line(digits(roll), {"rolled": chance_of_roll(roll)}, note(roll)) for roll in ways(2)]
    return Chart("three-man", "dice", "the rolls", lines)


def _streaks() -> Chart:
    lines = [
        Line(str(length), {"exactly": chance_of_exact_streak(length), "at_least": chance_of_streak(length)})
        for length in STREAKS
    ]
    return Chart("three-man", "streak", "good rolls in one turn", lines)


def _print_json(chart: Chart) -> None:
    for line in chart.lines:
        label = int(line.label) if chart.key == "streak" else line.label
        chances = {name: float(chance) for name, chance in line.chances.items()}
        console.show_json({"game": chart.game, chart.key: label, **chances})


def _draw(chart: Chart) -> None:
    from rich.bar import Bar
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table

    table = Table(title=f"{game_title(chart.game)}: {chart.title}", title_justify="left", box=SIMPLE_HEAD)
    for heading in (chart.key, *chart.lines[0].chances):
        table.add_column(heading.replace("_", " ").capitalize(), justify="right", no_wrap=True)
    drawn = [float([*line.chances.values()][-1]) for line in chart.lines]
    for line, length in zip(chart.lines, drawn, strict=True):
        bar = Bar(max(drawn), 0, length, width=BAR_WIDTH, color="cyan")
        table.add_row(line.label, *map(_figure, line.chances.values()), bar, line.note)
    Console().print(table)


def _figure(chance: Fraction) -> str:
    return f"1 in {round(1 / chance):,}" if 0 < chance < Fraction(1, 1000) else f"{float(chance):.2%}"
