"""What any bluffing round needs beyond its templates."""

from collections.abc import Iterator, Sequence

from engine.actions import SwitchHouseRule
from engine.events import Dropped, Event
from engine.games.bluffing.moves import Claimed
from engine.games.bluffing.round import Phase
from lexicon.narration import Narration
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
        number = int(switch.value) if switch.value and switch.value.isdecimal() else 0
        said = self.describe("change", switch, number=number)
        return sentences(said, self.line("talk", "next_round") if kept != switch.on else "")

    def is_brief(self, happened: Sequence[Event]) -> bool:
        return any(isinstance(event, Claimed) for event in happened)
