"""An account of the last few turns, and the ways in which one more utterance can extend it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from math import exp, log
from typing import NamedTuple

from diceref.following.evidence import Evidence, Reading
from diceref.following.positions import Actions, Gap, Position
from engine.actions import Action, Dice, GiveTurn, Throw
from engine.game import Awaiting

# How far one move shifts the share of strays: in the wrong voice, and in the right one.
ON_A_STRAY, ON_A_MATCH = 0.1, 0.25
# With more strays than this, the voices do not follow the seats.
MOST_STRAYS = 0.28


class Recent(NamedTuple):
    """What makes one speaker or one remark likelier than another, beyond the table itself."""

    previous: str | None = None
    """Whose turn it was before."""
    move: Action | None = None
    thrown: Action | None = None
    drank: frozenset[str] = frozenset()
    """For the last move."""
    talk: int = 0
    """Utterances since the last move."""
    voice: str | None = None
    """Who called out the last move that was one player's own."""
    offset: int | None = None
    """How many seats they sat from that player."""
    strays: float = 0.22
    """The share of such moves, lately, that came in another's voice. It starts in doubt."""

    @property
    def trusts_voices(self) -> bool:
        return self.strays <= MOST_STRAYS

    def after(self, before: Position, actions: Actions, after: Position) -> "Recent":
        drank = frozenset(after.charged_since(before))
        thrown = next((action for action in reversed(actions) if isinstance(action, Throw)), self.thrown)
        previous = before.turn if before.turn != after.turn else self.previous
        return self._replace(previous=previous, move=actions[-1], thrown=thrown, drank=drank, talk=0)

    def voiced(self, speaker: str | None, at: Position) -> "Recent":
        """Voices that keep the same distance from the turn do follow the seats. It is the turn that is wrong."""
        seats = at.table.seats.names
        offset = (seats.index(speaker) - seats.index(at.turn)) % len(seats) if speaker in seats else None
        if offset == self.offset and speaker == self.voice:
            return self  # A run of moves by one player says no more than the first did.
        is_a_stray = offset is None or offset not in (0, self.offset)
        strays = self.strays + ON_A_STRAY * (1 - self.strays) if is_a_stray else self.strays * (1 - ON_A_MATCH)
        # Anybody can make the first move.
        strays = self.strays if self.voice is None and not is_a_stray else strays
        return self._replace(voice=speaker, offset=offset, strays=strays)


@dataclass(frozen=True)
class Account:
    position: Position
    recent: Recent = field(default_factory=Recent)
    score: float = 0
    """The log of its chance."""
    actions: Actions = ()
    """What led here, and has not been announced."""
    back: int = 0
    """How many of the latest announcements it does without."""
    latest: Reading | None = None
    """The move that the latest utterance made. Its actions are the last of `actions`."""
    age: int = 0
    """For how many utterances it has differed from what was announced."""
    asked: bool = False

    @property
    def is_announced(self) -> bool:
        return not (self.actions or self.back)


class Extension(NamedTuple):
    """Any moves that went unheard, and then the utterance: a move, or else talk."""

    account: Account
    gap: Gap
    reading: Reading | None
    speaker: str | None = None

    @property
    def actions(self) -> Actions:
        return self.reading.actions if self.reading else ()

    @property
    def end(self) -> Position | None:
        return self.gap.end.after(*self.actions)

    @property
    def recent(self) -> Recent:
        """As things stood when the words were said."""
        recent = self.account.recent
        for at, action in self.gap.steps:
            recent = recent.after(at, (action,), at.after(action) or at)
        return recent

    @property
    def is_own_move(self) -> bool:
        """Anybody may read out the dice that were under a cup."""
        return bool(self.actions) and self.actions[0].personal and self.gap.end.standing.awaiting is not Awaiting.REVEAL

    def extended(self, end: Position, score: float, voiced: bool) -> Account:
        account, start, recent = self.account, self.gap.end, self.recent
        if voiced and self.is_own_move:
            recent = recent.voiced(self.speaker, start)
        recent = recent.after(start, self.actions, end) if self.actions else recent._replace(talk=recent.talk + 1)
        actions = account.actions + self.gap.actions + self.actions
        age = account.age + bool(actions or account.back)
        asked = account.asked and not (self.actions and account.is_announced)
        return Account(end, recent, score, actions, account.back, self.reading, age, asked)


def extensions(account: Account, evidence: Evidence, speaker: str | None, gaps: bool = True) -> Iterator[Extension]:
    """With a voice to go by. Some of them the engine will refuse."""
    here, named = account.position, evidence.mentions.players
    yield Extension(account, Gap((), here), None, speaker)
    for gap in (Gap((), here), *(here.gaps if gaps else ())):
        for reading in moves_at(gap.end, evidence, speaker):
            if own := _in_whose_name(reading, gap.end, speaker if account.recent.trusts_voices else None):
                yield Extension(account, gap, own, speaker)
        if gap.steps and gap.end.turn in named:
            yield Extension(account, gap, None, speaker)
    if not speaker or speaker == here.turn:
        return
    # If the thread is lost, it is picked up from whoever says some dice.
    said = evidence.readings(here.standing)
    if any(not each.actions or each.is_dice for each in said) and (afresh := here.after(GiveTurn(speaker))):
        gap, dice = Gap(((here, GiveTurn(speaker)),), afresh), moves_at(afresh, evidence, speaker)
        yield from (
            Extension(account, gap, each, speaker)
            for each in dice
            if each.is_dice and each.chance and each.by in (None, speaker)
        )


def _in_whose_name(reading: Reading, at: Position, speaker: str | None) -> Reading | None:
    """A name in the sentence is never overruled. A move that anybody may make is the speaker's."""
    player = reading.by or speaker
    if player and player != at.turn and at.table.playing.anyone_may(reading.actions[0], at.table.house_rules):
        return replace(reading, actions=(GiveTurn(player, takes_over=True), *reading.actions))
    return reading if reading.by in (None, at.turn) else None


def moves_at(position: Position, evidence: Evidence, speaker: str | None) -> list[Reading]:
    """Those that the words say, and those that they may imply."""
    table, said = position.table, evidence.readings(position.standing)
    implied = [*table.playing.habits.implied(table.play, replace(evidence.mentions, speaker=speaker))]
    implied += (Dice(roll) for roll in evidence.mentions.dice if len(roll) == position.standing.dice)
    found = {each.actions: each for each in (*(Reading((action,)) for action in implied), *reversed(said))}
    return [each for each in found.values() if each.actions]


def log_sum(scores: Iterable[float]) -> float:
    top = max(listed := list(scores))
    return top + log(sum(exp(score - top) for score in listed))
