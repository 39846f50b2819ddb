"""Exits with the reason if there is no microphone, so that script/run can show the demo instead."""

import sys

from voice.audio.streams import Microphone
from voice.errors import NoMicrophone

try:
    Microphone(None).find()
except NoMicrophone as reason:
    sys.exit(str(reason))
