"""What Mexican adds to the bluffing round's stage: the flip, and the dice that pay for it."""

from dataclasses import replace

from engine.events import Counted
from engine.games.mexican.phases import Flipping, Paying
from lexicon.games.bluffing.stage import BluffingStaging
from lexicon.stage import Stage


class MexicanStaging(BluffingStaging):
    top_emblem = "sombrero"

    def stage(self) -> Stage:
        match self.table.play:
            case Flipping() if cup := self.lifted():
                return replace(cup, emblem="flip")
            case Flipping(flipper=flipper):
                return Stage(self.shown("believed", player=flipper), emblem="flip", title=self.shown("top"))
            case Paying(dice=dice, doubled=doubled):
                flip = "caught" if dice == 1 else "missed"
                return Stage(self.shown("doubled") if doubled else "", emblem=flip, title=self.shown(flip))
        counted = [event for event in self.latest if isinstance(event, Counted)]
        return self.penalty_roll(counted[-1]) if counted else super().stage()


STAGING = MexicanStaging
