"""The states that Mexican adds to those of a bluffing round."""

from engine.games.bluffing.round import Claim, Claiming, Responding, Round
from engine.seats import Player
from engine.stored import stored


@stored("confirming")
class Confirming:
    player: Player
    claim: Claim
    before: Claiming | Responding
    at_stake: int = 10


@stored("flipping")
class Flipping:
    player: Player
    claim: Claim
    flipper: Player
    doubled: bool = False
    may_call: bool = False


@stored("paying")
class Paying:
    player: Player
    claim: Claim
    flipper: Player
    doubled: bool
    dice: int


@stored("lawmaking")
class Lawmaking:
    player: Player
    claim: Claim | None


Phase = Round | Confirming | Flipping | Paying | Lawmaking
