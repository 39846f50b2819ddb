"""What lies on the table in any bluffing round: a claim, or a lifted cup."""

from engine.games.bluffing.moves import Claimed, Revealed
from engine.games.bluffing.round import Phase
from lexicon.stage import Inset, Stage, Staging


class BluffingStaging(Staging):
    opens_round = (Claimed,)
    top_emblem = ""

    def stage(self) -> Stage:
        play = self.table.play
        if not isinstance(play, Phase) or not (claim := play.claim):
            just_lifted = any(isinstance(event, Revealed) for event in self.latest)
            return (just_lifted and self.lifted()) or Stage(self.shown("no_claim"), emblem="cup")
        if claim.unheard:
            return Stage(self.shown("unheard", player=claim.claimant), emblem="cup")
        caption = self.shown("claims", player=claim.claimant)
        if not claim.top:
            return Stage(caption, claim.roll, chance=float(claim.ranking.chance_of_beating(claim.roll)))
        # Where several rolls share the top, its bare name stands for no dice in particular.
        dice = claim.roll if claim.ranking.is_top(claim.roll) else ()
        return Stage(caption, dice, self.top_emblem, self.shown("top"))

    def lifted(self) -> Stage | None:
        """The cup, if it has been lifted since the last claim."""
        match [event for event in self.backwards if isinstance(event, Claimed | Revealed)]:
            case [Revealed(claimant, _, shown, bluffed), *earlier]:
                return Stage(
                    self.shown("revealed", player=claimant),
                    shown or (),
                    "" if shown else "bluff" if bluffed else "true",
                    self.shown("bluff" if bluffed else "true"),
                    inset=self._claimed(earlier[0]) if earlier and isinstance(earlier[0], Claimed) else None,
                )
        return None

    def _claimed(self, claimed: Claimed) -> Inset | None:
        if claimed.top and self.top_emblem:
            return Inset(self.shown("claimed_top"), emblem=self.top_emblem)
        return Inset(self.shown("claimed"), claimed.roll) if claimed.roll else None
