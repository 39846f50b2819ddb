"""`demo`: the rules' worked example, in synthetic voices, through the real recogniser."""

from pathlib import Path

from diceref import console
from diceref.commands import options
from diceref.config.settings import load_settings
from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Manners
from diceref.evening.setup import Setup
from diceref.views.transcript import JsonTranscript, Transcript, score_line

# Made by script/make-demo.
RECORDING = Path(__file__).parents[1] / "data" / "demo.opus"
PLAYERS = ("Ann", "Bob", "Cat")


def demo(
    slang: options.Slang = None, voice: options.Voice = None, model: options.Model = None, json: options.Json = False
) -> None:
    """Referee a short recorded game. It needs no device, and speaks if there is a loudspeaker."""
    from diceref.live.voice_choice import speaker_if_any
    from diceref.replay.audio_files import Recordings, with_progress

    settings = load_settings()
    recordings = Recordings(model, settings)
    plan = Plan("mexican", PLAYERS, manners=Manners(slang=bool(slang)))
    evening = Evening(Setup(plan, House()), [JsonTranscript() if json else Transcript()])
    with speaker_if_any(voice or settings.voice, settings.speaker) as say:
        say(evening.open().said)
        for heard in recordings.hear_in_game(with_progress(RECORDING), evening):
            say(evening.hear(heard).said)
    if not json:
        console.show(score_line(evening.table))
