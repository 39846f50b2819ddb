"""What is known about an evening before it starts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from diceref.evening.history import History
from diceref.evening.reply import Manners
from engine.actions import Join, Leave, Rename, SeatComputer, SwitchGame, SwitchHouseRule
from engine.games import GAMES, MOST_PLAYERS, check_house_rules, switch_house_rule
from engine.refusals import Refusal, Why
from engine.seating import name_for_a_computer
from engine.table import Stakes, Table, as_spoken, check_new_name, open_table

Change = SwitchGame | SwitchHouseRule | Join | SeatComputer | Leave | Rename


@dataclass(frozen=True)
class Plan:
    """The flags and the settings start it, and the set-up fills in the rest."""

    game: str | None = None
    players: tuple[str, ...] = ()
    house_rules: frozenset[str] = frozenset()
    stakes: Stakes = field(default_factory=Stakes)
    manners: Manners = field(default_factory=Manners)
    computers: tuple[str, ...] = ()
    """Any that are not among the players yet will sit last."""
    seed: int = 0
    last_table: tuple[str, ...] = ()
    last_computers: tuple[str, ...] = ()
    last_house_rules: frozenset[str] = frozenset()
    unfinished: tuple[History, Manners] | None = None
    resume: bool = False
    """Carry on the unfinished evening without asking."""

    @property
    def seated(self) -> tuple[str, ...]:
        return (*self.players, *(name for name in self.computers if self.players and name not in self.players))

    @property
    def suits_a_computer(self) -> bool:
        return not self.game or GAMES[self.game].payoffs is not None

    @property
    def last_table_would_do(self) -> bool:
        return self.game is not None and len(self.as_last_time().players) >= GAMES[self.game].fewest

    def table(self) -> Table:
        assert self.game
        return open_table(self.game, self.seated, self.house_rules, self.stakes, self.computers, self.seed)

    def as_last_time(self) -> "Plan":
        left_out = () if self.suits_a_computer else self.last_computers
        computers = _without(dict.fromkeys((*self.last_computers, *self.computers)), left_out)
        players = _without(self.last_table, left_out)
        return replace(self, players=players, computers=computers, house_rules=self.last_house_rules)

    def with_last_rules(self) -> "Plan":
        return replace(self, house_rules=self.last_house_rules or self.house_rules)

    def changed_since_last_time(self, change: Join | Leave | Rename) -> "Plan":
        """While the last table is on offer. Whoever joins then has a seat whatever the answer is."""
        last, now = self.as_last_time(), self
        if not (isinstance(change, Join) and as_spoken(change.player) in map(as_spoken, last.players)):
            last = last.changed(change)
        if isinstance(change, Join) or change.player in self.players:
            now = self.changed(change)
        return replace(now, last_table=last.players, last_computers=last.computers)

    def changed(self, change: Change) -> "Plan":
        """It refuses only what no later change could put right."""
        match change:
            case SwitchGame(game):
                return replace(self, game=game)
            case SwitchHouseRule(rule, on, value):
                now, last = (
                    switch_house_rule(each, rule, value, on) for each in (self.house_rules, self.last_house_rules)
                )
                check_house_rules(now)
                check_house_rules(last)
                return replace(self, house_rules=now, last_house_rules=last)
            case Join():
                return self._joined(change)
            case SeatComputer() if not self.suits_a_computer:
                raise Refusal(Why.NO_GAME_FOR_A_COMPUTER, game=self.game)
            case SeatComputer():
                return replace(self, computers=(*self.computers, name_for_a_computer((*self.players, *self.computers))))
            case Leave(name):
                return replace(self, players=_without(self.players, [name]), computers=_without(self.computers, [name]))
            case Rename(old, new):
                check_new_name(new, _without(self.seated, [old]))
                players, computers = (
                    tuple(new if name == old else name for name in names) for names in (self.players, self.computers)
                )
                return replace(self, players=players, computers=computers)

    def _joined(self, join: Join) -> "Plan":
        players = self.seated if {join.after, join.before} & set(self.computers) else self.players
        check_new_name(join.player, players)
        if len(players) >= MOST_PLAYERS:
            raise Refusal(Why.TOO_MANY_PLAYERS, game=max(GAMES, key=lambda game: GAMES[game].most), most=MOST_PLAYERS)
        place = len(players)
        if join.after in players:
            place = players.index(join.after) + 1
        elif join.before in players:
            place = players.index(join.before)
        return replace(self, players=(*players[:place], join.player, *players[place:]))


def _without(names: Iterable[str], unwanted: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in names if name not in unwanted)
