"""All that the follower is told of an utterance."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.actions import Action, Throw
from engine.game import Standing
from engine.habits import Mentions, Wording

# With less chance than this, a player did not speak. If nobody has the greater share, the voice tells nothing.
POSSIBLE_SPEAKER, LIKELY_SPEAKER = 0.1, 0.5


@dataclass(frozen=True)
class Reading:
    """A move that the words may have made. With no actions, they were dice that could not be made out."""

    actions: tuple[Action, ...]
    chance: float = 0
    """Going by the words alone."""
    wording: Wording = Wording.IMPLIED
    by: str | None = None
    """Who acts, if the words say so."""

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
        total = sum(self.voices.values())
        ranked = sorted(self.voices.items(), key=lambda voice: -voice[1])
        if not total or ranked[0][1] <= LIKELY_SPEAKER * total:
            return {}
        return {name: likelihood / total for name, likelihood in ranked if likelihood >= POSSIBLE_SPEAKER * total}
