"""What any bluffing round needs beyond its templates."""

from collections.abc import Iterator, Sequence

from engine.events import Dropped, Event
from engine.games.bluffing.moves import Claimed, Revealed
from lexicon.narration import Narration, Stage


class BluffingNarration(Narration):
    def remarks(self, happened: Sequence[Event]) -> Iterator[str]:
        if any(isinstance(event, Claimed) for event in happened) and happened[0] == Dropped():
            yield self.line("talk", "no_reveal")
        yield from super().remarks(happened)

    def is_brief(self, happened: Sequence[Event]) -> bool:
        return any(isinstance(event, Claimed) for event in happened)

    def stage(self, lately: Sequence[Sequence[Event]]) -> Stage:
        """With no claim on the table."""
        return self.lifted(lately[-1:]) or Stage(self.shown("stage", "no_claim"))

    def lifted(self, lately: Sequence[Sequence[Event]]) -> Stage | None:
        """The cup, if it has been lifted since the last claim."""
        for event in reversed([event for events in lately for event in events]):
            if isinstance(event, Claimed):
                break
            if isinstance(event, Revealed):
                verdict = self.shown("stage", "bluff" if event.bluffed else "true")
                return Stage(self.shown("stage", "revealed", player=event.claimant), event.shown or (), title=verdict)
        return None
