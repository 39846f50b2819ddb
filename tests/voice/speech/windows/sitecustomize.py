"""Stands in for Windows under pyttsx3's real SAPI5 driver. VOICES lists name:language, the default first."""

import os
import sys
from types import SimpleNamespace

import numpy as np
import pyttsx3.engine
import soundfile


def token(name, language):
    attributes = {"Language": language, "Gender": "Female", "Age": "Adult"}
    return SimpleNamespace(Id=f"Tokens\\{name}", GetDescription=lambda: name, GetAttribute=attributes.__getitem__)


TOKENS = [token(*each.split(":")) for each in os.environ["VOICES"].split(",")]


class SpVoice:
    Voice, AudioOutputStream, Rate = TOKENS[0], None, 0

    def GetVoices(self):
        return TOKENS

    def Speak(self, text):
        """With no flags it returns when it has finished. The first voice takes one second, the second two."""
        soundfile.write(self.AudioOutputStream.name, np.full(22_050 * (1 + TOKENS.index(self.Voice)), 0.5), 22_050)
        events[:] = [lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0)]


class SpFileStream:
    def Open(self, name, mode):
        self.name = name

    def close(self):
        pass


def pump():
    while events:
        events.pop()()


events = []
client = SimpleNamespace(
    CreateObject=lambda name: {"sapi.spvoice": SpVoice, "sapi.spfilestream": SpFileStream}[name.lower()](),
    GetEvents=lambda source, sink: setattr(source, "sink", sink),
)
sys.modules |= {
    "comtypes": SimpleNamespace(client=client),
    "comtypes.client": client,
    "comtypes.gen": SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3)),
    "pythoncom": SimpleNamespace(PumpWaitingMessages=pump),
}
pyttsx3.engine.sys = SimpleNamespace(platform="win32")
