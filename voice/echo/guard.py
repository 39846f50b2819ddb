"""Stands between the microphone and the recogniser, so that the referee hears the players and never itself.

Each time something is played, the microphone is held back for a moment and searched for its waves. If they are there,
they are cancelled, and the rest is heard provided that cancelling has been working. If they are not, the microphone is
heard only once a whole reply has left no trace in it. Whatever is recognised must still pass `is_own_voice`, which
catches what changed in mid-reply.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voice.audio.conversion import RATE, Samples
from voice.audio.ring_buffer import RingBuffer
from voice.echo.adaptive_filter import BLOCK, TAPS, EchoFilter
from voice.echo.canceller import Canceller, power
from voice.echo.similarity import match_melody, match_swells, match_waves

# Lengths are in samples. The search allows for a Bluetooth loudspeaker, and the longest delay for one on a network.
USUAL_DELAY = RATE // 7
SEARCHED_DELAY = RATE // 2
LONGEST_DELAY = 3 * RATE
SEARCHED_FOR = RATE * 3 // 10
# The filter starts a little before the strongest arrival, which is not always the first.
HEADROOM = 96
RINGING = RATE // 4
ROOM_TONE = 4 * RATE
SHORTEST_MELODY = RATE
LONGEST_MELODY = 3 * RATE
# A shout can hide the echo of one.
WARY_REPLIES = 2

# Each lies between what a player's voice scores and what the referee's own does.
SAME_WAVES = 0.2
SAME_SWELLS = 0.42
SAME_MELODY = 0.14
# Anything this far below the echo's power cannot be told from what the filter let through.
FAINTEST_PLAYER = 10 ** (-20 / 10)


@dataclass(frozen=True)
class Stretch:
    samples: Samples
    audible: bool
    """If not, the time passes unheard."""


@dataclass
class _Playing:
    sound: Samples
    sent_at: int
    echoes_at: int | None = None

    @property
    def sent_until(self) -> int:
        return self.sent_at + len(self.sound)


class EchoGuard:
    """What is fed comes back in order, late only while something is played. Sound is mono at 16 kHz throughout."""

    def __init__(self) -> None:
        self.position = 0
        """How much has been fed."""
        self._captured, self._given = RingBuffer(), RingBuffer()
        # What was played: from when it was sent, from when its echo began, and that echo as predicted.
        self._sent, self._played, self._predicted = RingBuffer(), RingBuffer(), RingBuffer()
        self._cancelled_to = self._given_to = self._echo_ends = self._deaf_until = 0
        self._latest: _Playing | None = None
        self._unsearched: deque[_Playing] = deque()
        self._unfound: deque[_Playing] = deque()
        self._canceller: Canceller | None = None
        # How many replies must yet leave no trace before the microphone is taken for a headset's.
        self._wary_for = 1
        self._delay = USUAL_DELAY

    def playing(self, sound: Samples, backlog: int = 0) -> None:
        """The loudspeaker starts on this now. `backlog` is what the microphone has captured but is yet to be fed.

        This alone may be called from another thread.
        """
        audible = np.flatnonzero(np.abs(sound) > 1e-3)
        self._latest = _Playing(sound[: audible.max(initial=0) + 1], self.position + backlog)
        self._unsearched.append(self._latest)

    def stopped(self, played: int) -> None:
        """The loudspeaker was cut off after so many samples."""
        if latest := self._latest:
            latest.sound, unplayed = latest.sound[:played], np.zeros_like(latest.sound[played:])
            self._sent.write(latest.sent_until, unplayed)
            if latest.echoes_at is not None:
                self._played.write(latest.echoes_at + played, unplayed)
                self._echo_ends = min(self._echo_ends, latest.echoes_at + played + TAPS)
            self._deaf_until = min(self._deaf_until, self._fades_at(latest))

    def feed(self, samples: Samples, lost: int = 0) -> Iterator[Stretch]:
        """`lost` samples went missing before these."""
        if lost:
            self.position += lost
            self._be_deaf_until(self.position)
            # A dead microphone shows no echo, and the one that comes back may be another.
            self._wary_for = max(1, self._wary_for)
        self._captured.write(self.position, samples)
        self.position += len(samples)
        while self._unsearched and self.position >= self._unsearched[0].sent_at + SEARCHED_DELAY + SEARCHED_FOR:
            yield from self._advance()
            yield from self._search(self._unsearched.popleft())
        while self._unfound and self.position >= self._unfound[0].sent_at + LONGEST_DELAY + SHORTEST_MELODY:
            self._look_for_traces(self._unfound.popleft())
        yield from self._advance()

    def is_own_voice(self, start: float, end: float) -> bool:
        """Whether what was given between these seconds could be the referee. If so, it listens more warily."""
        first = round(start * RATE)
        last = max(round(end * RATE), first + BLOCK)
        reach = LONGEST_DELAY if self._unfound else self._delay + SEARCHED_DELAY
        heard, sent = self._given.read(first, last), self._sent.read(first - reach, last)
        predicted = self._predicted.read(first, last)
        if not sent.any():
            return False
        if power(heard) < FAINTEST_PLAYER * power(predicted):
            return True
        if predicted.any():
            own = match_swells(heard, predicted) > SAME_SWELLS or match_waves(heard, predicted).likeness > SAME_WAVES
        else:
            since = min(first, last - SHORTEST_MELODY)
            melody = match_melody(self._given.read(since, last), self._sent.read(since - reach, last))
            own = melody.likeness > SAME_MELODY
        if not own and match_waves(heard, sent).likeness <= SAME_WAVES:
            return False
        self._wary_for = WARY_REPLIES
        if self._canceller:
            self._canceller.failing = True
        if self._latest:
            self._be_deaf_until(self._fades_at(self._latest))
        return True

    def _search(self, playing: _Playing) -> Iterator[Stretch]:
        self._sent.write(playing.sent_at, playing.sound)
        start = np.pad(playing.sound, (0, SEARCHED_FOR))[:SEARCHED_FOR]
        captured = self._captured.read(playing.sent_at, playing.sent_at + SEARCHED_DELAY + SEARCHED_FOR)
        known = self._canceller if self._canceller and not self._canceller.failing else None
        if known and (match := match_waves(known.filter.echo_of(start), captured)).likeness > SAME_WAVES:
            self._cancel(playing, match.lag, known)
        elif (match := match_waves(start, captured)).likeness > SAME_WAVES:
            yield from self._flush()
            gain = (power(captured[int(match.lag) :][:SEARCHED_FOR]) / power(start)) ** 0.5
            slip = self._canceller.filter.slip if self._canceller else 0.0
            self._cancel(playing, match.lag - HEADROOM, Canceller(EchoFilter(gain, slip)))
        elif self._wary_for:
            self._unfound.append(playing)
            self._be_deaf_until(self._fades_at(playing))

    def _cancel(self, playing: _Playing, lag: float, canceller: Canceller) -> None:
        self._canceller, self._wary_for, self._delay = canceller, WARY_REPLIES, round(lag)
        self._unfound.clear()
        playing.echoes_at = playing.sent_at + self._delay
        self._played.write(playing.echoes_at, playing.sound)
        self._echo_ends = playing.sent_until + self._delay + TAPS
        canceller.filter.lateness = lag - self._delay
        canceller.begin(self._given.read(max(0, self._given_to - ROOM_TONE), self._given_to))
        if not canceller.trusted:
            self._be_deaf_until(self._fades_at(playing))

    def _look_for_traces(self, playing: _Playing) -> None:
        """A loudspeaker across the room leaves no waves to match, but it is no headset."""
        tune = playing.sound[:LONGEST_MELODY]
        match = match_melody(tune, self._captured.read(playing.sent_at, playing.sent_at + LONGEST_DELAY + len(tune)))
        if match.likeness > SAME_MELODY:
            self._wary_for, self._delay = WARY_REPLIES, round(match.lag)
            self._be_deaf_until(self._fades_at(playing))
        elif len(tune) >= SHORTEST_MELODY:
            self._wary_for = max(0, self._wary_for - 1)
            if not self._wary_for:
                self._delay, self._deaf_until = USUAL_DELAY, min(self._deaf_until, self.position)

    def _fades_at(self, playing: _Playing) -> int:
        return playing.sent_until + self._delay + RINGING

    def _be_deaf_until(self, position: int) -> None:
        self._deaf_until = max(self._deaf_until, position)

    def _advance(self) -> Iterator[Stretch]:
        """Give out all that has been captured, up to the first sound that is yet to be searched for."""
        limit = min(self.position, self._unsearched[0].sent_at) if self._unsearched else self.position
        while self._canceller and self._cancelled_to < self._echo_ends:
            at = self._cancelled_to
            if at + BLOCK > limit:
                return
            played = self._played.read_between(at - BLOCK - self._canceller.filter.lateness, 2 * BLOCK)
            echo, cleaned = self._canceller.cancel(played, self._captured.read(at, at + BLOCK))
            self._predicted.write(at, echo)
            self._cancelled_to += BLOCK
            yield from map(self._give, cleaned)
        yield from self._flush()
        if limit > self._cancelled_to:
            start, self._cancelled_to = self._cancelled_to, limit
            yield self._give(self._captured.read(start, limit))

    def _flush(self) -> Iterator[Stretch]:
        if self._canceller:
            yield from map(self._give, self._canceller.flush())

    def _give(self, samples: Samples) -> Stretch:
        start = self._given_to
        self._given.write(start, samples)
        self._given_to += len(samples)
        return Stretch(samples, audible=start >= self._deaf_until)
