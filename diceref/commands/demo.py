"""`demo`: the rules' worked example, in synthetic voices, through the real recogniser."""

from pathlib import Path

from diceref import console
from diceref.commands import options
from diceref.conversation import House
from diceref.reply import Manners
from diceref.settings import load_settings
from diceref.setup import Plan, Setup
from diceref.transcript import JsonTranscript, Transcript, score_line
from diceref.venue import Venue

# Made by script/make-demo.
RECORDING = Path(__file__).parents[1] / "data" / "demo.opus"
PLAYERS = ("Ann", "Bob", "Cat")


def demo(
    slang: options.Slang = None, voice: options.Voice = None, model: options.Model = None, json: options.Json = False
) -> None:
    """Referee a short recorded game. It needs no device, and speaks if there is a loudspeaker."""
    from diceref.recordings import Recordings, with_progress
    from diceref.speaking import speaker_if_any

    settings = load_settings()
    recordings = Recordings(model, settings)
    plan = Plan("mexican", PLAYERS, manners=Manners(slang=bool(slang)))
    venue = Venue(Setup(plan, House()), [JsonTranscript() if json else Transcript()])
    with speaker_if_any(voice or settings.voice, settings.speaker) as say:
        say(venue.open().said)
        for heard in recordings.hear_in_game(with_progress(RECORDING), venue):
            say(venue.hear(heard).said)
    if not json:
        console.show(score_line(venue.table))
