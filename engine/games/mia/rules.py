"""What Mia adds to the bluffing round: its penalties, and lives."""

from collections.abc import Mapping
from dataclasses import field, replace

from engine.actions import Dice, GameAction
from engine.dice import ways
from engine.events import Drinks, Event
from engine.game import Awaiting, Game, Standing, Step
from engine.games.bluffing import habits
from engine.games.bluffing import moves as bluffing
from engine.games.bluffing import round as shared
from engine.games.bluffing.moves import Believe, Believed, GiveUp, SomeClaim, Verdict, bluffs_caught
from engine.games.bluffing.payoffs import plain_bids
from engine.games.bluffing.round import Claim, Claiming, Responding, Revealing, Round
from engine.games.mia.moves import LivesLost, Objection, Reason, Won
from engine.games.mia.ranking import MIA, MiaRanking
from engine.habits import Habits
from engine.house_rules import values_in
from engine.payoffs import Bid, Payoffs
from engine.refusals import Refusal
from engine.seats import Player, Seats
from engine.stored import stored

DICE = MiaRanking.dice
PENALTY = 1
CALLED_MIA_PENALTY = 2
MOST_LIVES = 20


@stored("mia-match")
class Match:
    round: Round
    lives_each: int = 0
    """What everybody starts with, or 0 if the table plays without lives."""
    lives: Mapping[Player, int] = field(default_factory=dict)

    @property
    def player(self) -> Player:
        return self.round.player

    @property
    def claim(self) -> Claim | None:
        return self.round.claim

    def still_in(self, seats: Seats) -> Seats:
        """The seats, with those who have no life left as if away."""
        return replace(seats, away=seats.away | {player for player, left in self.lives.items() if not left})


def step(match: Match, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Match]:
    after, events = _step(match.round, action, match.still_in(seats), MiaRanking.under(house_rules))
    lives = dict(match.lives)
    for event in events:
        if lives and isinstance(event, Drinks):
            lives[event.player] = max(0, lives[event.player] - event.count)
            events += (LivesLost(event.player, lives[event.player]),)
    return replace(match, round=after, lives=lives), events


def _step(phase: Round, action: GameAction, seats: Seats, ranking: MiaRanking) -> Step[Round]:
    match phase, action:
        case Responding(player, Claim(top=True)), Believe():
            return Claiming(player), (Believed(player), Drinks(player, PENALTY, Reason.BELIEVED_A_MIA))
        case Responding(player) | Claiming(player, Claim()), GiveUp():
            return Claiming(player), (Drinks(player, PENALTY, bluffing.Reason.FELL_SHORT),)
        case Revealing(caller, claim), Dice() | Verdict():
            revealed = shared.reveal(phase, action)
            return Claiming(caller), (revealed, revealed.penalty(CALLED_MIA_PENALTY if claim.top else PENALTY))
    return shared.step(phase, action, seats, ranking)


def adapt(match: Match, seats: Seats, house_rules: frozenset[str]) -> Step[Match]:
    """Hand out lives to those who have had none, find the winner, and pass over a roller who is out."""
    each = int(values_in(house_rules).get("lives", 0))
    if not each:
        return Match(match.round), ()
    full = dict.fromkeys(seats.order, each)
    match = Match(match.round, each, full | dict(match.lives) if each == match.lives_each else full)
    still_in = match.still_in(seats)
    if len(still_in.present) > 1:
        out = match.player not in still_in.present
        return replace(match, round=Claiming(still_in.after(match.player))) if out else match, ()
    if len(seats.present) < 2:
        return match, ()
    won: tuple[Event, ...] = tuple(map(Won, still_in.present))
    return Match(Claiming((still_in.present or seats.present)[0]), each, full), won


def standing(match: Match) -> Standing:
    return replace(shared.standing(match.round, DICE), counts={"lives": match.lives} if match.lives else {})


def vacate(match: Match, player: Player, heir: Player | None, seats: Seats) -> Step[Match]:
    after, events = shared.vacate(match.round, player, seats) or (match.round, ())
    return replace(match, round=after), events


def give_turn(match: Match, player: Player, takes_over: bool) -> Match:
    if match.lives.get(player) == 0:
        raise Refusal(Objection.SITTING_OUT, player=player)
    return replace(match, round=shared.give_turn(match.round, player, takes_over))


def payoffs(match: Match, house_rules: frozenset[str], cap: int | None) -> Payoffs:
    ranking = match.claim.ranking if match.claim else MiaRanking.under(house_rules)
    rolls, called = frozenset(ways(DICE)), min(CALLED_MIA_PENALTY, cap or CALLED_MIA_PENALTY)
    top = Bid(Dice(MIA), None, frozenset({MIA}), rolls, called, called, belief_cost=PENALTY)
    bids = *plain_bids(ranking, rolls, PENALTY), top
    return Payoffs(tuple(ways(DICE).items()), bids, PENALTY, ranking.equal_claims, opens_after_giving_up=True)


GAME: Game[Match] = Game(
    name="mia",
    dice=DICE,
    fewest=2,
    most=10,
    usual_wait=Awaiting.RESPONSE,
    house_rules=shared.HOUSE_RULES,
    rule_values={"lives": tuple(map(str, range(1, MOST_LIVES + 1)))},
    start=lambda seats: Match(Claiming(seats.present[0])),
    step=step,
    standing=standing,
    legal=lambda match, seats: shared.legal(standing(match)),
    habits=Habits(
        usual=lambda match, action: habits.usual(match.round, action),
        unheard=lambda match, seats: habits.unheard(match.round),
        implied=lambda match, mentions: habits.implied(match.round),
        garbled=(SomeClaim(),),
    ),
    seat=lambda match, player: match,
    vacate=vacate,
    give_turn=give_turn,
    adapt=adapt,
    records={"bluffs_caught": bluffs_caught},
    anyone_may=shared.anyone_may,
    payoffs=payoffs,
    family="bluffing",
)
