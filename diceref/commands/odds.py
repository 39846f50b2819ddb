"""`odds`: the tables for side bets."""

from fractions import Fraction

from diceref import console
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import load_settings
from engine.dice import digits
from engine.games import GAMES
from engine.table import Stakes
from lexicon.narrator import Narrator, game_title
from lexicon.rulebook.facts import facts_for
from lexicon.rulebook.figures import Chart

BAR_WIDTH = 30


def odds(game: options.Game = None, rule: options.Rules = None, json: options.Json = False) -> None:
    """Print the chance of each roll, of beating each claim, and of a streak."""
    house_rules = choices.house_rules_named(rule or [], load_settings().house_rules)
    for name in [choices.game_named(game)] if game else GAMES:
        for chart in facts_for(name, house_rules, Stakes(), Narrator()).charts():
            (_print_json if json else _draw)(name, chart)


def _print_json(game: str, chart: Chart) -> None:
    for line in chart.lines:
        label = line.label if isinstance(line.label, int) else digits(line.label)
        chances = {name: float(chance) for name, chance in line.chances.items()}
        console.show_json({"game": game, chart.key: label, **chances})


def _draw(game: str, chart: Chart) -> None:
    from rich.bar import Bar
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(title=f"{game_title(game)}: {chart.title}", title_justify="left", box=SIMPLE_HEAD)
    for heading in (chart.key, *chart.lines[0].chances):
        table.add_column(heading.replace("_", " ").capitalize(), justify="right", no_wrap=True)
    drawn = [float([*line.chances.values()][-1]) for line in chart.lines]
    for line, length in zip(chart.lines, drawn, strict=True):
        bar = Bar(max(drawn), 0, length, width=BAR_WIDTH, color="cyan")
        label = str(line.label) if isinstance(line.label, int) else "-".join(map(str, line.label))
        table.add_row(label, *map(_figure, line.chances.values()), bar, Text(line.note))
    Console().print(table)


def _figure(chance: Fraction) -> str:
    return f"1 in {round(1 / chance):,}" if 0 < chance < Fraction(1, 1000) else f"{float(chance):.2%}"
