"""Stands in for macOS under pyttsx3's real NSSS driver. VOICES lists name:language, the default first."""

import os
import sys
from types import SimpleNamespace

import numpy as np
import pyttsx3.engine
import soundfile

VOICES = dict(each.split(":") for each in os.environ["VOICES"].split(","))
events, stoppers = [], []


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


class NSSpeechSynthesizer(NSObject):
    @staticmethod
    def availableVoices():
        return sorted(VOICES)

    @staticmethod
    def attributesForVoice_(name):
        return {"VoiceIdentifier": name, "VoiceName": name, "VoiceLocaleIdentifier": VOICES[name]}

    def initWithVoice_(self, name):
        self.properties = {"voice": name or next(iter(VOICES)), "volume": 1}
        return self

    def __getattr__(self, name):
        if name.startswith("set"):
            return lambda value: self.properties.update({name[3:-1].lower(): value})
        return lambda: self.properties[name]

    def startSpeakingString_toURL_(self, text, url):
        """It works only while the run loop turns. The first voice takes one second, the second two."""
        sound = np.full(22_050 * (1 + list(VOICES).index(self.voice())), 0.5)
        events.append(lambda: soundfile.write(url, sound, 22_050, format="AIFF"))
        events.append(lambda: self.delegate().speechSynthesizer_didFinishSpeaking_(self, True))

    def stopSpeaking(self):
        events.clear()


class Stopper(NSObject):
    addRunLoopStopper_toRunLoop_ = staticmethod(lambda stopper, loop: stoppers.append(stopper))
    removeRunLoopStopperFromRunLoop_ = staticmethod(lambda loop: stoppers.pop())

    def shouldRun(self):
        return not self.shouldStop


def turn(mode, until):
    if events:
        events.pop(0)()
    return True


def schedule(interval, target, selector, info, repeats):
    events.append(lambda: getattr(target, selector.replace(":", "_"))(None))


loop = SimpleNamespace(limitDateForMode_=lambda mode: None, runMode_beforeDate_=turn)
helper = SimpleNamespace(PyObjCAppHelperRunLoopStopper=Stopper, stopEventLoop=lambda: stoppers[-1].stop())
sys.modules |= {
    "objc": SimpleNamespace(python_method=lambda method: method, super=super),
    "AppKit": SimpleNamespace(NSSpeechSynthesizer=NSSpeechSynthesizer),
    "Foundation": SimpleNamespace(
        NSURL=SimpleNamespace(fileURLWithPath_=str),
        NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
        NSDefaultRunLoopMode=None,
        NSObject=NSObject,
        NSRunLoop=SimpleNamespace(currentRunLoop=lambda: loop),
        NSTimer=SimpleNamespace(scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_=schedule),
    ),
    "PyObjCTools": SimpleNamespace(AppHelper=helper),
    "PyObjCTools.AppHelper": helper,
}
pyttsx3.engine.sys = SimpleNamespace(platform="darwin")
