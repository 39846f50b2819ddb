"""The talk before a game: carry on the last one? which game? who's playing?"""

from collections.abc import Generator
from dataclasses import dataclass, field, replace

from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Gathering, Manners, Reply
from diceref.hearing.heard import Heard
from engine.actions import Answer, Join, Leave, Rename, Skip, SwitchGame
from engine.game import Awaiting
from engine.games import DEFAULT_GAME, GAMES
from engine.refusals import Refusal
from engine.table import Stakes, Table, open_table
from lexicon.context import Context
from lexicon.meanings import Either, Introduce, Meaning, Move, Respell, TableTalk, Unclear
from lexicon.names import split_names
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.parser import parse
from lexicon.words import listed

YES, NO = Move((Answer(yes=True),)), Move((Answer(yes=False),))


@dataclass(frozen=True)
class Plan:
    """What is known before anybody speaks."""

    game: str | None = None
    players: tuple[str, ...] = ()
    house_rules: frozenset[str] = frozenset()
    stakes: Stakes = field(default_factory=Stakes)
    manners: Manners = field(default_factory=Manners)
    last_table: tuple[str, ...] = ()
    unfinished: tuple[History, Manners] | None = None
    resume: bool = False
    """Carry on the unfinished evening without asking."""


@dataclass(frozen=True)
class _Said:
    text: str
    meaning: Meaning
    typed: bool


_Asking = Generator[str, _Said, None]


class Setup:
    """Answers like a Conversation until it has one. The questions are a script that pauses at each `yield`."""

    def __init__(self, plan: Plan, house: House) -> None:
        self.conversation: Conversation | None = None
        self._plan, self._house = plan, house
        self._narrator = Narrator(plan.manners.slang, house.dialect.wake_word)
        self._game, self._players = plan.game, plan.players
        self._awaiting = Awaiting.SETUP_GAME
        self._resumed = False
        self._typed_ahead = ""
        self._script = self._set_up()

    def open(self) -> Reply:
        return self._reply("", next(self._script, None))

    def context(self, spoken: bool = True) -> Context:
        game = self._game or DEFAULT_GAME
        known = tuple(name for name in self._house.acquaintances if name not in self._players)
        return Context(game, self._awaiting, self._players, spoken, self._house.dialect, known)

    def read(self, line: str) -> Reply:
        reply = self._answer(_Said(line, parse(line, self.context(spoken=False)), typed=True))
        # Somebody who types the names in place of a "no" need not type them twice.
        ahead, self._typed_ahead = self._typed_ahead, ""
        return self.read(ahead) if ahead and self._awaiting is Awaiting.SETUP_PLAYERS else reply

    def hear(self, heard: Heard) -> Reply:
        return self._answer(_Said(heard.text, heard.meaning, typed=False))

    def understand(self, heard: str, meaning: Meaning) -> Reply:
        return self._answer(_Said(heard, meaning, typed=True))

    def _answer(self, said: _Said) -> Reply:
        if isinstance(said.meaning, Unclear | Either):
            return self._reply(said.text, self._narrator.ask_again(Unclear()))
        if said.meaning == TableTalk() and not (said.typed and said.text.strip()):
            return self._reply(said.text, "")
        try:
            return self._reply(said.text, self._script.send(said))
        except StopIteration:
            return self._reply(said.text, None)

    def _reply(self, heard: str, question: str | None) -> Reply:
        if question is not None:
            return Reply(heard, question, Gathering(self._awaiting, self._game, self._players), self._plan.manners)
        assert self.conversation
        opening = self.conversation.open(self._resumed, names_checked=self._awaiting is Awaiting.SETUP_NICKNAME)
        return replace(opening, heard=heard)

    def _set_up(self) -> _Asking:
        plan = self._plan
        if plan.unfinished:
            history, manners = plan.unfinished
            facts = {"game": game_title(history.table.game), "players": listed(history.table.seats.names)}
            if plan.resume or (yield from self._offer(self._line("resume", **facts))):
                self.conversation, self._resumed = Conversation(history, self._house, manners), True
                return
        yield from self._ask_game()
        if not self._players and plan.last_table:
            same = yield from self._offer(self._line("last_table", players=listed(plan.last_table)))
            self._players = plan.last_table if same else ()
        if not self._players or self._objection():
            yield from self._ask_players(self._objection() if self._players else "")
            yield from self._ask_nicknames()
        self.conversation = Conversation(History(self._table()), self._house, plan.manners)

    def _offer(self, question: str) -> Generator[str, _Said, bool]:
        self._awaiting = Awaiting.SETUP_OFFER
        while (said := (yield question)).meaning not in (YES, NO):
            if len(split_names(said.text)) > 1:
                self._typed_ahead = said.text
                break
        return said.meaning == YES

    def _ask_game(self) -> _Asking:
        self._awaiting = Awaiting.SETUP_GAME
        while not self._game:
            match (yield self._line("game", games=listed([game_title(game) for game in GAMES], "or"))).meaning:
                case Move((SwitchGame(game),)):
                    self._game = game

    def _ask_players(self, objection: str) -> _Asking:
        while True:
            self._awaiting, self._players = Awaiting.SETUP_PLAYERS, ()
            said = yield sentences(objection, self._line("players"))
            if not isinstance(said.meaning, Introduce):
                continue
            self._players = said.meaning.names
            objection = self._objection()
            if said.typed and not objection:
                return
            if not said.typed:
                if (yield from self._check_players()):
                    return
                objection = ""

    def _check_players(self) -> Generator[str, _Said, bool]:
        """Read the names back, and take changes until the table says yes or no."""
        self._awaiting, advice = Awaiting.SETUP_CHECK, self._line("how_to_fix")
        while self._players:
            said = yield sentences(self._line("check", players=listed(self._players)), advice)
            advice = ""
            match said.meaning:
                case Move((Answer(yes),)):
                    advice = self._objection()
                    if not yes or not advice:
                        return yes
                case Move((Join(player),)):
                    self._players += (player,)
                case Move((Leave(player),)):
                    self._players = tuple(name for name in self._players if name != player)
                case Move((Rename(player, name),)):
                    self._rename(player, name)
                case _ if len(split_names(said.text)) > 1:
                    self._typed_ahead = said.text
                    break
        return False

    def _ask_nicknames(self) -> _Asking:
        self._awaiting = Awaiting.SETUP_NICKNAME
        for seat in range(len(self._players)):
            # Of two names that sound alike, only the later one is asked to change.
            while alike := self._house.confusions(self._players[seat], self._players[:seat], self._table_context()):
                player = self._players[seat]
                match (yield self._line("nickname", player=player, others=listed(alike[:2]))).meaning:
                    case Respell(name):
                        self._rename(player, name)
                        if self._objection():
                            self._players = (*self._players[:seat], player, *self._players[seat + 1 :])
                    case Move((Skip(),)):
                        break

    def _rename(self, player: str, name: str) -> None:
        self._players = tuple(name if each == player else each for each in self._players)

    def _table(self) -> Table:
        assert self._game
        return open_table(self._game, self._players, self._plan.house_rules, self._plan.stakes)

    def _table_context(self) -> Context:
        assert self._game
        return Context.mid_game(self._game, self._players, self._house.dialect, spoken=True)

    def _objection(self) -> str:
        try:
            self._table()
        except Refusal as refusal:
            return self._narrator.refuse(refusal)
        return ""

    def _line(self, key: str, **facts: str) -> str:
        return self._narrator.line("setup", key, **facts)
