"""espeak-ng on a busy machine: its thread takes no setting until it has text to speak, and a cancel drops them all."""

from pyttsx3.drivers import _espeak

waiting = []
set_parameter, synthesise = _espeak.SetParameter, _espeak.Synth


def catch_up_and_synthesise(*text, **options):
    while waiting:
        set_parameter(*waiting.pop(0))
    return synthesise(*text, **options)


_espeak.SetParameter = lambda *setting: waiting.append(setting)
_espeak.IsPlaying = lambda: bool(waiting)
_espeak.Cancel = waiting.clear
_espeak.Synth = catch_up_and_synthesise
