"""`ask`: the rule book, without a game."""

from typing import Annotated

from typer import Argument

from diceref import console
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import load_settings
from diceref.config.text_files import typed_lines
from engine.games import DEFAULT_GAME
from engine.table import Stakes, empty_table
from lexicon.narrator import Narrator
from lexicon.rulebook import answer


def ask(
    question: Annotated[
        list[str] | None, Argument(metavar="[QUESTION]", help="With none, each line of input is one.")
    ] = None,
    game: options.Game = None,
    players: options.Players = None,
    rule: options.Rules = None,
    slang: options.Slang = None,
    json: options.Json = False,
) -> None:
    """Answer a question about the rules or the odds."""
    settings = load_settings()
    name = choices.game_named(game or settings.game or DEFAULT_GAME)
    house_rules = choices.house_rules_named(rule or [], settings.house_rules)
    stakes = Stakes(settings.count, settings.cap)
    if players:
        table = choices.table_for(name, choices.players_named(players), house_rules, stakes)
    else:
        table = empty_table(name, house_rules, stakes)
    narrator = Narrator(settings.slang if slang is None else slang, settings.wake_word)
    last_said = ""
    for text in [" ".join(question)] if question else typed_lines():
        reply = answer(text, table, narrator, settings.dialect, last_said, any_game=not (game or players))
        last_said = reply.text
        if json:
            console.show_json({"question": text, "answer": reply.text, "known": reply.known})
        else:
            console.show(reply.text)
