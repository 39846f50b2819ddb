"""Exits with the reason if there is no microphone, so that script/run can show the demo instead."""

import sys

from voice.errors import NoMicrophone
from voice.streams import Microphone

try:
    Microphone(None).find()
except NoMicrophone as reason:
    sys.exit(str(reason))
