"""`doctor`: what works on this machine, and the cure for what does not."""

from diceref import console
from diceref.commands import options
from diceref.config.settings import load_settings
from diceref.errors import Failure


def doctor(
    mic: options.Mic = None, speaker: options.Speaker = None, voice: options.Voice = None, model: options.Model = None
) -> None:
    """Check the libraries, the model, the loudspeaker and the microphone, and hear a test claim."""
    from diceref.commands.doctor_checks import Checkup

    settings = load_settings()
    checkup = Checkup(
        mic or settings.mic, speaker or settings.speaker, voice or settings.voice, settings.model_unless(model)
    )
    failed = []
    for finding in checkup.findings():
        console.show(f"{finding.verdict:8}{finding.subject:13}{finding.text}", hanging=8 + 13)
        if finding.verdict == "FAILED":
            failed.append(finding.subject)
    if failed:
        raise Failure(f"Not ready for spoken play ({', '.join(failed)}). `diceref play --typed` needs none of these.")
