"""`parse` and `hear`: what each utterance means, standing alone."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from diceref import console, understanding
from diceref.commands import options
from diceref.config import choices
from diceref.config.settings import Settings, load_settings
from diceref.config.text_files import typed_lines
from engine.dice import digits
from engine.games import DEFAULT_GAME
from lexicon.context import Context
from lexicon.meanings import Meaning, dice_of, intent_of
from lexicon.words import tidy


def parse(
    texts: Annotated[list[str] | None, Argument(metavar="[TEXT]...", help="With none, each line of input.")] = None,
    game: options.Game = None,
    players: options.Players = None,
    rule: options.Rules = None,
    json: options.Json = False,
) -> None:
    """Say what each text means."""
    context = _context(load_settings(), game, players, rule, spoken=False)
    for text in texts or typed_lines():
        meaning = _described(understanding.parse(text, context))
        if json:
            console.show_json({"heard": text, **meaning})
        else:
            console.show(f"{' '.join(meaning.values()):10} {tidy(text)}")


def hear(
    files: Annotated[list[str], Argument(metavar="AUDIO...")],
    game: options.Game = None,
    players: options.Players = None,
    rule: options.Rules = None,
    model: options.Model = None,
    json: options.Json = False,
) -> None:
    """Say what each utterance in each audio file means."""
    from diceref.replay.audio_files import Recordings

    settings = load_settings()
    context = _context(settings, game, players, rule, spoken=True)
    recordings = Recordings(model, settings, map(Path, files))
    for source in files:
        for heard in recordings.hear_alone(Path(source), context):
            meaning = _described(heard.meaning)
            if json:
                times = {"start": round(heard.start, 2), "end": round(heard.end, 2)}
                console.show_json({"source": source, **times, "heard": heard.text, **meaning})
            else:
                console.show(f"{tidy(source)} {heard.start:7.2f} s  {' '.join(meaning.values()):10} {heard.text}")


def _context(
    settings: Settings, game: str | None, players: str | None, rule: list[str] | None, spoken: bool
) -> Context:
    # House rules change what dice do, not what words mean, so they are only checked.
    choices.house_rules_named(rule or [])
    named = choices.players_named(players) if players else settings.players
    return Context.mid_game(choices.game_named(game or DEFAULT_GAME), named, settings.dialect, spoken)


def _described(meaning: Meaning) -> dict[str, str]:
    dice = dice_of(meaning)
    return {"intent": intent_of(meaning), **({"dice": digits(dice)} if dice else {})}
