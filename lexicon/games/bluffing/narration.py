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
        for event in lately[-1] if lately else ():
            if isinstance(event, Revealed):
                verdict = self.shown("stage", "bluff" if event.bluffed else "true")
                return Stage(self.shown("stage", "revealed", player=event.claimant), event.shown or (), title=verdict)
        return Stage(self.shown("stage", "no_claim"))
