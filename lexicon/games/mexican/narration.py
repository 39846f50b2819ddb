"""Mexican's claim on the screen."""

from collections.abc import Sequence

from engine.events import Event
from engine.games.mexican.odds import chance_of_beating
from engine.games.mexican.rules import Phase
from lexicon.games.bluffing.narration import BluffingNarration
from lexicon.narration import Stage


class MexicanNarration(BluffingNarration):
    def stage(self, lately: Sequence[Sequence[Event]]) -> Stage:
        if not isinstance(self.table.play, Phase) or not (claim := self.table.play.claim):
            return super().stage(lately)
        caption = self.shown("stage", "claims", player=claim.claimant)
        if claim.mexican:
            if lifted := self.lifted(lately):
                return lifted
            # Under `straights`, the bare word names no dice.
            dice = claim.roll if claim.ranking.is_mexican(claim.roll) else ()
            return Stage(caption, dice, title=self.shown("stage", "top"))
        return Stage(caption, claim.roll, chance=float(chance_of_beating(claim.roll, claim.ranking)))


NARRATION = MexicanNarration
