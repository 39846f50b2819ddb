"""All that the follower is told of an utterance."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.actions import Action, Throw
from engine.game import Standing
from engine.habits import Mentions, Wording

# Below this share of the likeliest speaker's chance, a player did not speak.
POSSIBLE_SPEAKER = 0.03
# With this chance, a speaker is named.
SURE_SPEAKER = 0.75


@dataclass(frozen=True)
class Reading:
    """A move that the words may have made. With no actions, they were dice that could not be made out."""

    actions: tuple[Action, ...]
    chance: float = 0
    """Whatever the state of the game, and whoever spoke."""
    wording: Wording = Wording.IMPLIED
    by: str | None = None
    """Who acts, if the words say so."""
    heard: float = 1
    """That these were the words at all. By ear, it is a factor of the chance."""

    @property
    def is_dice(self) -> bool:
        return any(isinstance(action, Throw) for action in self.actions)


@dataclass(frozen=True)
class Evidence:
    readings: Callable[[Standing], Sequence[Reading]]
    """The same words are a claim at one point of the game, and a reveal at another."""
    mentions: Mentions = field(default_factory=Mentions)
    cues: Sequence[str] = ()
    """Signs of the words, which mean nothing here but have fitted weights."""
    voices: Mapping[str | None, float] = field(default_factory=dict)
    """The likelihood of each player's voice, and under None of anybody else's. It is empty if nothing is known."""
    waited: float | None = None
    """Seconds since the last announcement, if the words were heard."""

    @property
    def speakers(self) -> dict[str | None, float]:
        """The chance of each who may have spoken, the likeliest first."""
        total, least = sum(self.voices.values()), POSSIBLE_SPEAKER * max(self.voices.values(), default=0)
        ranked = sorted(self.voices.items(), key=lambda voice: -voice[1])
        return {name: likelihood / total for name, likelihood in ranked if likelihood > least}

    @property
    def speaker(self) -> str | None:
        return next((name for name, chance in self.speakers.items() if chance >= SURE_SPEAKER), None)


def is_unknown(voices: Mapping[str | None, float]) -> bool:
    """Whether the best match is a player whose voice has not been learnt, and so has a likelihood of exactly 1."""
    return max(voices.values(), default=0) == 1
