"""All that the meaning of words depends on."""

from dataclasses import dataclass, field

from engine.dice import Roll
from engine.game import Awaiting
from engine.games import GAMES

WAKE_WORD = "referee"


@dataclass(frozen=True)
class Dialect:
    """A table's own words."""

    wake_word: str = WAKE_WORD
    slang: tuple[tuple[str, Roll], ...] = ()
    """More words for one, two or three dice."""


@dataclass(frozen=True)
class Context:
    game: str
    awaiting: Awaiting
    players: tuple[str, ...] = ()
    spoken: bool = False
    dialect: Dialect = field(default_factory=Dialect)
    acquaintances: tuple[str, ...] = ()
    """People who have played before, and may join."""
    choosing: bool = False
    """The referee has just asked "this, or that?"."""
    checking: bool = False
    """The referee has just asked for a yes or a no, outside any wait of the game."""
    asking: str = ""
    """What the wait is about, where it can be about several things."""
    dice: int = 0
    """How many dice are due, if not the game's usual number."""
    last_dice: int = 0
    """How many a correction would replace, likewise."""
    nicknames: tuple[tuple[str, str], ...] = ()
    """Other names that the players answer to, each with the player's own."""

    @classmethod
    def mid_game(cls, game: str, players: tuple[str, ...], dialect: Dialect, spoken: bool) -> "Context":
        """How an utterance is understood when it stands alone."""
        return cls(game, GAMES[game].usual_wait, players, spoken, dialect)

    def names_of(self, player: str) -> tuple[str, ...]:
        return player, *(nickname for nickname, name in self.nicknames if name == player)

    @property
    def is_usual_wait(self) -> bool:
        return GAMES[self.game].is_usual_wait(self.awaiting)

    @property
    def dice_due(self) -> int:
        return self.dice or GAMES[self.game].dice
