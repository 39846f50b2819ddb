"""The speech recognisers that can listen."""

from enum import StrEnum


class Backend(StrEnum):
    VOSK = "vosk"
    POCKETSPHINX = "pocketsphinx"
