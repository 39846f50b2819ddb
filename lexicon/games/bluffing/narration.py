"""What any bluffing round needs beyond its templates."""

from collections.abc import Iterator, Sequence

from engine.actions import SwitchHouseRule
from engine.events import Dropped, Event
from engine.games.bluffing.moves import Claimed, Revealed, best_bluffers
from engine.games.bluffing.round import Phase
from lexicon.narration import Narration, Stage
from lexicon.narrator import sentences


class BluffingNarration(Narration):
    def remarks(self, happened: Sequence[Event]) -> Iterator[str]:
        if any(isinstance(event, Claimed) for event in happened) and happened[0] == Dropped():
            yield self.line("talk", "new_round")
        yield from super().remarks(happened)

    def house_rule(self, switch: SwitchHouseRule) -> str:
        """A round keeps the ranking that it began with."""
        claim = self.table.play.claim if isinstance(self.table.play, Phase) else None
        kept = vars(claim.ranking).get(switch.rule.replace("-", "_"), switch.on) if claim else switch.on
        return sentences(super().house_rule(switch), self.line("talk", "next_round") if kept != switch.on else "")

    def is_brief(self, happened: Sequence[Event]) -> bool:
        return any(isinstance(event, Claimed) for event in happened)

    def farewell(self, evening: Sequence[Event]) -> str:
        players, won, lifted = best_bluffers(evening)
        return self.line("talk", "best_bluffer", players=players, won=won, lifted=lifted) if won else ""

    def stage(self, lately: Sequence[Sequence[Event]]) -> Stage:
        play = self.table.play
        if not isinstance(play, Phase) or not (claim := play.claim):
            return self.lifted(lately[-1:]) or Stage(self.shown("stage", "no_claim"))
        if claim.unheard:
            return Stage(self.shown("stage", "unheard", player=claim.claimant))
        caption = self.shown("stage", "claims", player=claim.claimant)
        if not claim.top:
            return Stage(caption, claim.roll, chance=float(claim.ranking.chance_of_beating(claim.roll)))
        # Where several rolls share the top, its bare name stands for no dice in particular.
        dice = claim.roll if claim.ranking.is_top(claim.roll) else ()
        return self.lifted(lately) or Stage(caption, dice, title=self.shown("stage", "top"))

    def lifted(self, lately: Sequence[Sequence[Event]]) -> Stage | None:
        """The cup, if it has been lifted since the last claim."""
        for event in reversed([event for events in lately for event in events]):
            if isinstance(event, Claimed):
                break
            if isinstance(event, Revealed):
                verdict = self.shown("stage", "bluff" if event.bluffed else "true")
                return Stage(self.shown("stage", "revealed", player=event.claimant), event.shown or (), title=verdict)
        return None
