"""Whose voice is whose. Nobody enrols: a voice is learnt from the moves that it calls out, and only for the evening."""

from collections import deque
from dataclasses import replace
from math import log
from statistics import mean

from diceref.evening.history import Entry, History
from diceref.evening.questions import LAPSE_UTTERANCES
from diceref.evening.reply import Milestone, Reply
from diceref.hearing.heard import Heard
from engine.seats import Player
from engine.table import Table
from voice.speakers.memory import MOST_KEPT, STRANGER, Remembered, VoiceMemory
from voice.speakers.voiceprints import Voiceprinter

# The log odds that players call out their own moves, in voices that differ: at first, and at the least and the most.
FIRST_TRUST, LEAST_TRUST, MOST_TRUST = 1.0, -5.0, 8.0
# Even then, this share of moves is called out by somebody else.
BY_ANOTHER = 0.15

Recognised = tuple[Remembered, dict[Player, float]]
"""An utterance, and its likelihood for each player before anything was learnt from it."""


class Voices:
    def __init__(self, voiceprinter: Voiceprinter) -> None:
        self._voiceprint = voiceprinter
        self._memory = VoiceMemory(voiceprinter.weights)
        self._trust = FIRST_TRUST
        self._in_hand: Recognised | None = None
        self._lately: deque[Recognised | None] = deque([None] * LAPSE_UTTERANCES, maxlen=LAPSE_UTTERANCES + 1)
        self._learnt: deque[tuple[Remembered, int]] = deque(maxlen=MOST_KEPT)
        """Each utterance that is labelled by a move, and how long that made the history."""

    def recognise(self, heard: Heard, table: Table) -> Heard:
        if heard.sound is None:
            return heard
        people = [each for each in table.seats.order if each not in table.computers]
        remembered = self._memory.add(self._voiceprint(heard.sound))
        likelihoods = dict(zip(people, self._memory.likelihoods(people), strict=True))
        self._in_hand = remembered, likelihoods
        voices: dict[str | None, float] = {table.seats.name(player): fit for player, fit in likelihoods.items()}
        return replace(heard, voices={**voices, None: STRANGER}) if self._trust > 0 else heard

    def learn(self, reply: Reply) -> None:
        """From the reply to every utterance, heard or not."""
        self._lately.append(self._in_hand)
        self._in_hand = None
        if reply.history and reply.change:
            self._unlearn(reply.history, reply.change)
        if not (reply.history and (voice := reply.voice) and (heard := self._lately[-1 - voice.back])):
            return
        remembered, likelihoods = heard
        remembered.label, remembered.is_certain = voice.player, bool(voice.back)
        if voice.back:
            return
        # A run of moves by one player says nothing of whether the voices differ.
        if self._learnt and self._learnt[-1][0].label != voice.player:
            fit = likelihoods.get(voice.player, 1) / mean(likelihoods.values())
            self._trust = min(max(self._trust + log(BY_ANOTHER + (1 - BY_ANOTHER) * fit), LEAST_TRUST), MOST_TRUST)
        self._learnt.append((remembered, len(reply.history.entries)))

    def _unlearn(self, history: History, change: Entry | Milestone) -> None:
        """Moves that have been undone, or that a repair or a late ruling has replaced."""
        standing = len(history.entries)
        if isinstance(change, Entry) and change.inserted:
            standing -= 1 + change.inserted.entries
        elif isinstance(change, Entry) and change.corrects and change.last_dice:
            standing -= 2 + len(change.last_dice.since)
        while self._learnt and self._learnt[-1][1] > standing:
            if not (remembered := self._learnt.pop()[0]).is_certain:
                remembered.label = None
