"""What Mia adds to the bluffing round: its penalties, and lives."""

from collections.abc import Mapping
from dataclasses import field, replace

from engine.actions import Dice, GameAction
from engine.dice import ways
from engine.events import Drinks, Event
from engine.game import Awaiting, Game, Legal, Standing, Step
from engine.games.bluffing import habits
from engine.games.bluffing import moves as bluffing
from engine.games.bluffing import round as shared
from engine.games.bluffing.moves import Believe, Believed, GiveUp, SomeClaim, Verdict, bluffs_caught
from engine.games.bluffing.payoffs import plain_bids
from engine.games.bluffing.round import Claim, Claiming, Responding, Revealing, Round
from engine.games.mia.moves import About, LivesLost, Objection, Reason, Rematch, Rematched, Won, wins
from engine.games.mia.ranking import MIA, MiaRanking
from engine.habits import Habits
from engine.house_rules import number_in, up_to
from engine.payoffs import Bid, Payoffs
from engine.refusals import Refusal, Why
from engine.seats import Player, Seats
from engine.stored import stored

DICE = MiaRanking.dice
PENALTY = 1
MOST_LIVES = 20


@stored("mia-match")
class Match:
    round: Round
    lives_each: int = 0
    """What everybody starts with, or 0 if the table plays without lives."""
    lives: Mapping[Player, int] = field(default_factory=dict)
    winner: Player | None = None
    """Until the rematch, the lives stay as they ended."""
    wins: Mapping[Player, int] = field(default_factory=dict)
    waits: bool = False
    """Fewer than two of those who are still in are at the table."""

    @property
    def player(self) -> Player:
        return self.round.player

    @property
    def claim(self) -> Claim | None:
        return self.round.claim

    def still_in(self, seats: Seats) -> Seats:
        """The seats, with those who have no life left as if away."""
        return replace(seats, away=seats.away | {player for player, left in self.lives.items() if not left})


def call_penalty(house_rules: frozenset[str], on_a_mia: bool) -> int:
    return number_in(house_rules, "bluff", PENALTY) * (2 if on_a_mia else 1)


def step(match: Match, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Match]:
    if match.waits:
        raise Refusal(Why.NOT_NOW)
    events: tuple[Event, ...] = ()
    if match.winner:
        match, events = _fresh(match, match.lives_each, seats), (Rematched(),)
        if action == Rematch():
            return match, events
    after, played = _step(match.round, action, match.still_in(seats), house_rules)
    events += played
    lives = dict(match.lives)
    for event in events:
        if lives and isinstance(event, Drinks):
            lives[event.player] = max(0, lives[event.player] - event.count)
            events += (LivesLost(event.player, lives[event.player]),)
    return replace(match, round=after, lives=lives), events


def _step(phase: Round, action: GameAction, seats: Seats, house_rules: frozenset[str]) -> Step[Round]:
    match phase, action:
        case Responding(player, Claim(top=True)), Believe():
            return Claiming(player), (Believed(player), Drinks(player, PENALTY, Reason.BELIEVED_A_MIA))
        case Responding(player) | Claiming(player, Claim()), GiveUp():
            return Claiming(player), (Drinks(player, PENALTY, bluffing.Reason.FELL_SHORT),)
        case Revealing(caller, claim), Dice() | Verdict():
            revealed = shared.reveal(phase, action)
            return Claiming(caller), (revealed, revealed.penalty(call_penalty(house_rules, claim.top)))
    return shared.step(phase, action, seats, MiaRanking.under(house_rules))


def _fresh(match: Match, each: int, seats: Seats) -> Match:
    return Match(match.round, each, dict.fromkeys(seats.order if each else (), each), wins=match.wins)


def adapt(match: Match, seats: Seats, house_rules: frozenset[str]) -> Step[Match]:
    """Hand out lives to those who have had none, find the winner, and pass over a roller who is out."""
    each = number_in(house_rules, "lives", 0)
    if not each or (each != match.lives_each and not match.winner):
        return _fresh(match, each, seats), ()
    match = replace(match, lives_each=each, lives=dict.fromkeys(seats.order, each) | dict(match.lives))
    if match.winner:
        return match, ()
    alive = [player for player in seats.order if match.lives[player]]
    here = [player for player in alive if player not in seats.away]
    if len(alive) == 1 < len(match.lives):
        won = {**match.wins, alive[0]: match.wins.get(alive[0], 0) + 1}
        opening = Claiming((here or seats.present)[0])
        return replace(match, round=opening, winner=alive[0], wins=won, waits=False), (Won(alive[0]),)
    if not alive:
        return _fresh(match, each, seats), ()
    if here and match.player not in here:
        match = replace(match, round=Claiming(match.still_in(seats).after(match.player)))
    return replace(match, waits=len(here) < 2), ()


def standing(match: Match) -> Standing:
    counts = {name: held for name, held in (("lives", match.lives), ("wins", match.wins)) if held}
    now = replace(shared.standing(match.round, DICE), counts=counts, winner=match.winner)
    if match.waits:
        return replace(now, awaiting=Awaiting.PLAYERS, about=About.RIVAL)
    return replace(now, about=About.REMATCH) if match.winner else now


def legal(match: Match, seats: Seats) -> Legal:
    listed = shared.legal(standing(match))
    return replace(listed, answers=(Rematch(), *listed.answers))


def vacate(match: Match, player: Player, heir: Player | None, seats: Seats) -> Step[Match]:
    after, events = shared.vacate(match.round, player, seats) or (match.round, ())
    return replace(match, round=after), events


def give_turn(match: Match, player: Player, takes_over: bool) -> Match:
    if match.lives.get(player) == 0 and not match.winner:
        raise Refusal(Objection.SITTING_OUT, player=player)
    return replace(match, round=shared.give_turn(match.round, player, takes_over))


def payoffs(match: Match, house_rules: frozenset[str], cap: int | None) -> Payoffs:
    ranking = match.claim.ranking if match.claim else MiaRanking.under(house_rules)
    costs = call_penalty(house_rules, on_a_mia=False), call_penalty(house_rules, on_a_mia=True)
    rolls, (plain, called) = frozenset(ways(DICE)), (min(cost, cap or cost) for cost in costs)
    top = Bid(Dice(MIA), None, frozenset({MIA}), rolls, called, called, belief_cost=PENALTY)
    bids = *plain_bids(ranking, rolls, plain), top
    return Payoffs(tuple(ways(DICE).items()), bids, PENALTY, ranking.equal_claims, opens_after_giving_up=True)


GAME: Game[Match] = Game(
    name="mia",
    dice=DICE,
    fewest=2,
    most=10,
    usual_wait=Awaiting.RESPONSE,
    house_rules=shared.HOUSE_RULES,
    rule_values=shared.RULE_VALUES | {"lives": up_to(MOST_LIVES)},
    start=lambda seats: Match(Claiming(seats.present[0])),
    step=step,
    standing=standing,
    legal=legal,
    habits=Habits(
        usual=lambda match, action: 1 / 2 if action == Rematch() else habits.usual(match.round, action),
        # Only plain words start a rematch.
        unheard=lambda match, seats: () if match.winner else habits.unheard(match.round),
        implied=lambda match, mentions: () if match.winner else habits.implied(match.round),
        garbled=(SomeClaim(),),
    ),
    seat=lambda match, player: match,
    vacate=vacate,
    give_turn=give_turn,
    adapt=adapt,
    records={"bluffs_caught": bluffs_caught, "wins": wins},
    anyone_may=shared.anyone_may,
    payoffs=payoffs,
    family="bluffing",
)
