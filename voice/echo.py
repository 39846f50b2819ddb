"""Stands between the microphone and the recogniser, so that the referee hears the players and never itself.

Each time something is played, the microphone is held back for a moment and searched for it. If it is not there, all
is heard. If it is, it is cancelled, and heard only while cancelling has been working. Whatever is recognised
meanwhile must still pass `is_own_voice`, which catches what changed in mid-reply.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from voice.canceller import Canceller, power
from voice.conversion import RATE, Samples
from voice.echo_filter import BLOCK, TAPS, EchoFilter
from voice.likeness import FRAME, best_match, kinship
from voice.tape import Tape

# Lengths are in samples. The search allows for a Bluetooth loudspeaker, and the last check for one on a network.
SEARCHED_DELAY = RATE // 2
LONGEST_DELAY = 3 * RATE
SEARCHED_FOR = RATE * 3 // 10
# The filter starts a little before the strongest arrival, which is not always the first.
HEADROOM = 96
RINGING = RATE // 4
ROOM_TONE = 4 * RATE

# Another voice scores about 0.1, and a loudspeaker across a living room over 0.3.
ALIKE = 0.2
# A player over a cancelled echo scores under 0.35, and an echo that was not cancelled over 0.5.
AKIN = 0.42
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


class EchoGuard:
    """What is fed comes back in order, late only while something is played. Sound is mono at 16 kHz throughout."""

    def __init__(self) -> None:
        self.position = 0
        """How much has been fed."""
        self._captured, self._given = Tape(), Tape()
        # What was played: from when it was sent, from when its echo began, and that echo as predicted.
        self._sent, self._played, self._predicted = Tape(), Tape(), Tape()
        self._cancelled_to = self._given_to = self._echo_ends = self._deaf_until = 0
        self._unsearched: deque[_Playing] = deque()
        self._latest: _Playing | None = None
        self._canceller: Canceller | None = None
        self._had_echo = False

    def playing(self, sound: Samples, backlog: int = 0) -> None:
        """The loudspeaker starts on this now. `backlog` is what the microphone has captured but is yet to be fed."""
        audible = np.flatnonzero(np.abs(sound) > 1e-3)
        self._latest = _Playing(sound[: audible.max(initial=0) + 1], self.position + backlog)
        self._sent.write(self._latest.sent_at, self._latest.sound)
        self._unsearched.append(self._latest)

    def stopped(self, played: int) -> None:
        """The loudspeaker was cut off after so many samples."""
        if latest := self._latest:
            latest.sound, unplayed = latest.sound[:played], np.zeros_like(latest.sound[played:])
            self._sent.write(latest.sent_at + played, unplayed)
            if latest.echoes_at is not None:
                self._played.write(latest.echoes_at + played, unplayed)
                self._echo_ends = min(self._echo_ends, latest.echoes_at + played + TAPS)
            self._deaf_until = min(self._deaf_until, latest.sent_at + played + SEARCHED_DELAY + RINGING)

    def feed(self, samples: Samples, lost: int = 0) -> Iterator[Stretch]:
        """`lost` samples went missing before these."""
        if lost:
            self.position += lost
            self._be_deaf_until(self.position)
        self._captured.write(self.position, samples)
        self.position += len(samples)
        while self._unsearched and self.position >= self._unsearched[0].sent_at + SEARCHED_DELAY + SEARCHED_FOR:
            yield from self._advance()
            yield from self._search(self._unsearched.popleft())
        yield from self._advance()

    def is_own_voice(self, start: float, end: float) -> bool:
        """Whether what was given between these seconds could be what was played. If so, cancelling restarts."""
        first = round(start * RATE)
        last = max(round(end * RATE), first + FRAME)
        heard, predicted = self._given.read(first, last), self._predicted.read(first, last)
        if power(heard) < FAINTEST_PLAYER * power(predicted):
            return True
        suspects = self._sent.read(first - LONGEST_DELAY, last), predicted
        copied = any(suspect.any() and best_match(heard, suspect).likeness > ALIKE for suspect in suspects)
        if not copied and kinship(heard, predicted) < AKIN:
            return False
        if self._canceller:
            self._canceller.failing = True
            self._be_deaf_until(self._echo_ends - TAPS + RINGING)
        return True

    def _search(self, playing: _Playing) -> Iterator[Stretch]:
        start = np.pad(playing.sound, (0, SEARCHED_FOR))[:SEARCHED_FOR]
        captured = self._captured.read(playing.sent_at, playing.sent_at + SEARCHED_DELAY + SEARCHED_FOR)
        known = self._canceller if self._canceller and not self._canceller.failing else None
        if known and (match := best_match(known.filter.echo_of(start), captured)).likeness > ALIKE:
            self._cancel(playing, match.lag, known)
        elif (match := best_match(start, captured)).likeness > ALIKE:
            yield from self._flush()
            gain = (power(captured[int(match.lag) :][:SEARCHED_FOR]) / power(start)) ** 0.5
            slip = self._canceller.filter.slip if self._canceller else 0.0
            self._cancel(playing, match.lag - HEADROOM, Canceller(EchoFilter(gain, slip)))
        elif self._had_echo:
            # A shout can hide an echo once. Twice, and it is a headset.
            self._had_echo = False
            self._be_deaf_until(playing.sent_at + len(playing.sound) + SEARCHED_DELAY + RINGING)

    def _cancel(self, playing: _Playing, lag: float, canceller: Canceller) -> None:
        self._canceller, self._had_echo = canceller, True
        playing.echoes_at = playing.sent_at + round(lag)
        self._played.write(playing.echoes_at, playing.sound)
        canceller.filter.lateness = lag - round(lag)
        ends = playing.echoes_at + len(playing.sound)
        self._echo_ends = ends + TAPS
        canceller.begin(self._given.read(max(0, self._given_to - ROOM_TONE), self._given_to))
        if not canceller.trusted:
            self._be_deaf_until(ends + RINGING)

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
