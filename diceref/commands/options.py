"""The flags that commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from diceref.config.settings import LONGEST_WATER_MINUTES
from engine.games import GAMES, HOUSE_RULES
from lexicon.words import listed

MOST_SEED = 2**64 - 1
GAMES_HELP = f"{listed(list(GAMES), 'or')}."

Game = Annotated[str | None, Option("--game", metavar="GAME", help=GAMES_HELP)]
Players = Annotated[str | None, Option("--players", metavar="NAMES", help='In seat order: "Ann, Bob and Cat".')]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="NAME[=VALUE]", help=f"{', '.join(HOUSE_RULES)}, or one with a value. Repeatable."),
]
Computers = Annotated[
    list[str] | None, Option("--computer", metavar="NAME", help="The computer plays this seat. Repeatable.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", min=0, max=MOST_SEED, help="Fixes the computer's dice.")]
Count = Annotated[str | None, Option("--count", metavar="UNIT", help="Count in drinks, sips or points.")]
Cap = Annotated[int | None, Option("--cap", metavar="N", help="The most that one penalty can cost; 0 for no cap.")]
Points = Annotated[str | None, Option("--points", metavar="NAMES", help="Players who play for points only.")]
Water = Annotated[
    int | None,
    Option(
        "--water", metavar="MINUTES", min=0, max=LONGEST_WATER_MINUTES, help="Remind the table of water this often."
    ),
]
Slang = Annotated[bool | None, Option("--slang/--no-slang", help="Read the dice back in slang.")]
LearnVoices = Annotated[
    bool | None, Option("--learn-voices/--no-learn-voices", help="Tell the players apart by their voices.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Model = Annotated[Path | None, Option("--model", metavar="DIR", help="A Vosk model's folder, or pocketsphinx.")]
Voice = Annotated[str | None, Option("--voice", metavar="NAME", help="The referee's voice; see `diceref voices`.")]
Mic = Annotated[str | None, Option("--mic", metavar="NAME", help="The microphone, by part of its name.")]
Speaker = Annotated[str | None, Option("--speaker", metavar="NAME", help="The loudspeaker, by part of its name.")]
