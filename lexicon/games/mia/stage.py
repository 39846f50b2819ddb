"""What Mia adds to the bluffing round's stage: the winner of a match."""

from engine.games.mia.moves import Won
from lexicon.games.bluffing.stage import BluffingStaging
from lexicon.stage import Inset, Stage


class MiaStaging(BluffingStaging):
    def stage(self) -> Stage:
        if not (winner := self.table.standing.winner):
            return super().stage()
        cup = super().stage()
        decider = Inset(cup.caption, cup.dice) if cup.dice and Won(winner) in self.latest else None
        return Stage(emblem="trophy", headline=self.shown("won", player=winner), inset=decider)


STAGING = MiaStaging
