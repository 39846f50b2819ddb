"""What Mia's lives need beyond the templates: a count of wins, and whom the game is waiting for."""

from collections.abc import Iterator, Sequence

from engine.actions import SwitchHouseRule
from engine.events import Event
from engine.games.mia.moves import About, Won
from engine.games.mia.rules import Match
from lexicon.games.bluffing.narration import BluffingNarration


class MiaNarration(BluffingNarration):
    def house_rule(self, switch: SwitchHouseRule) -> str:
        match = self.table.play
        if switch.rule == "lives" and switch.on and isinstance(match, Match):
            lives = {str(match.lives.get(player)) for player in self.table.seats.order}
            if lives != {switch.value} and switch.value == str(match.lives_each):
                return self.line("talk", "lives_later", number=match.lives_each)
        return super().house_rule(switch)

    def asides(self, event: Event) -> Iterator[str]:
        yield from super().asides(event)
        if isinstance(event, Won) and (count := self.table.standing.counts.get("wins", {}).get(event.player, 0)) > 1:
            yield self.line("talk", "wins_again", count=count)

    def prompt(self, happened: Sequence[Event] = ()) -> str:
        now, seats = self.table.standing, self.table.seats
        if now.about is not About.RIVAL:
            return super().prompt(happened)
        away = tuple(player for player in seats.order if player in seats.away and now.counts["lives"][player])
        return self.line("prompt", "players rival", away=away)


NARRATION = MiaNarration
