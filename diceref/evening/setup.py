"""The talk before a game: carry on the last one? which game? who's playing?

Any part of the plan can be changed at any time. The referee then asks for the first thing that it still lacks.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from diceref.computer.player import strategy_for, take_turns
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.plan import Change, Plan
from diceref.evening.questions import NO, YES
from diceref.evening.reply import Gathering, Offer, Reply
from diceref.hearing.heard import Heard
from diceref.understanding import parse
from engine.actions import Action, Join, Leave, Rename, SeatComputer, Skip, SwitchGame, SwitchHouseRule
from engine.game import Awaiting
from engine.games import DEFAULT_GAME, GAMES
from engine.refusals import Refusal
from engine.table import as_spoken, empty_table
from lexicon.context import Context
from lexicon.meanings import (
    Adjust,
    Doubt,
    Either,
    Introduce,
    Likely,
    LookBack,
    Meaning,
    Move,
    Past,
    Question,
    Respell,
    Retracted,
    Unclear,
    Undo,
    actions_of,
)
from lexicon.names import is_familiar, name_from, names_from, split_names, split_speaker
from lexicon.narration import Narration
from lexicon.narrator import Narrator, game_title, sentences
from lexicon.rulebook import answer
from lexicon.wording import load_for
from lexicon.words import listed


class Setup:
    """Answers like a Conversation until it has one."""

    def __init__(self, plan: Plan, house: House) -> None:
        self.conversation: Conversation | None = None
        self._plan, self.house = plan, house
        self._declined: set[Offer] = set()
        self._confirmed = True
        """The names need no reading back."""
        self._new_names = False
        """They were given here, so there is time to ask about those that sound alike."""
        self._kept: set[str] = set()
        self._self_seated: set[str] = set()
        """Guests who took a seat on the screen. Only a request that names one of them takes it away."""
        self._last_table_changed = False
        self._tips_given: set[str] = set()
        self._awaiting = self._first_lacking()

    def open(self) -> Reply:
        return self._resume("") if self._plan.unfinished and self._plan.resume else self._ask("")

    def context(self, spoken: bool = True) -> Context:
        plan = self._plan.as_last_time() if self._offer is Offer.LAST_TABLE else self._plan
        known = tuple(name for name in self.house.acquaintances if name not in plan.seated)
        return Context(plan.game or DEFAULT_GAME, self._awaiting, plan.seated, spoken, self.house.dialect, known)

    def read(self, line: str) -> Reply:
        _, line = split_speaker(line)
        meaning = parse(line, self.context(spoken=False))
        if isinstance(meaning, Move | Introduce | Question | LookBack | Retracted | Undo | Adjust | Respell):
            return self._answer(line, meaning, typed=True)
        # Somebody who types the names in place of a "no" need not type them twice.
        if self._are_names(line):
            meaning = Introduce(split_names(line))
        elif self._may_be_a_newcomer(line):
            meaning = self._as_newcomer(line) or meaning
        return self._answer(line, meaning, typed=True)

    def hear(self, heard: Heard) -> Reply:
        return self._answer(heard.text, heard.meaning, typed=False)

    def understand(self, heard: str, meaning: Meaning) -> Reply:
        """A tap."""
        self._self_seated |= {as_spoken(each.player) for each in actions_of(meaning) if isinstance(each, Join)}
        # The box of names may have been filled in before somebody was added, so a list that drops anybody is checked.
        kept = {*map(as_spoken, meaning.names)} if isinstance(meaning, Introduce) else None
        return self._answer(heard, meaning, typed=kept is None or kept >= {*map(as_spoken, self._plan.players)})

    @property
    def _narrator(self) -> Narrator:
        return Narrator(self._plan.manners.slang, self.house.dialect.wake_word)

    @property
    def _offer(self) -> Offer | None:
        plan = self._plan
        due = {
            Offer.RESUME: plan.unfinished,
            Offer.LAST_TABLE: (self._last_table_changed or not plan.players) and plan.last_table_would_do,
            Offer.COMPUTER: plan.game and len(plan.seated) == 1 and self._confirmed and plan.suits_a_computer,
        }
        return next((offer for offer in Offer if due[offer] and offer not in self._declined), None)

    def _first_lacking(self) -> Awaiting:
        """NOTHING once the game can start."""
        if self._offer:
            return Awaiting.SETUP_OFFER
        if not self._plan.game:
            return Awaiting.SETUP_GAME
        if not self._plan.players:
            return Awaiting.SETUP_PLAYERS
        if not self._confirmed or self._objection():
            return Awaiting.SETUP_CHECK
        return Awaiting.SETUP_NICKNAME if self._sound_alike() else Awaiting.NOTHING

    def _answer(self, heard: str, meaning: Meaning, typed: bool) -> Reply:
        remark, alike = "", self._sound_alike() if self._awaiting is Awaiting.SETUP_NICKNAME else None
        match meaning:
            case _ if meaning == YES and self._offer is Offer.RESUME:
                return self._resume(heard)
            case _ if meaning in (YES, NO):
                remark = self._take_answer(yes=meaning == YES)
            case Introduce(names):
                remark = self._introduce(heard, names, typed)
            case Undo():
                self._go_back()
            case Respell(name) if alike:
                remark = self._change([Rename(alike[0], name)], needs_check=False)
            case Move((Skip(),)) if alike:
                self._kept.add(alike[0])
            case Move(actions):
                remark = self._change(actions)
            case Question(text):
                remark = self._look_up(text)
            case LookBack(Past.LAST_TIME):
                remark = self.house.regulars.last_time()
            case LookBack(Past.ALL_TIME):
                remark = self.house.regulars.leaders()
            case Adjust(to) if manners := self._plan.manners.adjusted(to):
                self._plan, remark = replace(self._plan, manners=manners), self._line("noted")
            case Unclear(Doubt.WHO):
                return self._reply(heard, self._narrator.ask_again(meaning))
            case Unclear() | Either() | Likely():
                return self._reply(heard, self._narrator.ask_again(Unclear()))
            case _ if not (typed and heard.strip()):
                return self._reply(heard, "")
        return self._ask(heard, remark)

    def _take_answer(self, yes: bool) -> str:
        offer = self._offer
        if offer and not yes:
            self._decline(offer)
        elif offer is Offer.LAST_TABLE:
            self._plan, self._confirmed, self._last_table_changed = self._plan.as_last_time(), True, False
        elif offer is Offer.COMPUTER:
            self._plan = self._plan.changed(SeatComputer())
        elif self._awaiting is Awaiting.SETUP_CHECK:
            self._confirmed = yes
            if not yes:
                self._plan = replace(self._plan, players=tuple(filter(self._is_self_seated, self._plan.players)))
                self._decline(Offer.LAST_TABLE)
                return self._line("self_seated") if self._plan.players else ""
        return ""

    def _decline(self, offer: Offer) -> None:
        if offer is self._offer is Offer.LAST_TABLE:
            self._plan = self._plan.with_last_rules()
        self._declined.add(offer)

    def _is_self_seated(self, name: str) -> bool:
        return as_spoken(name) in self._self_seated

    def _go_back(self) -> None:
        """To the choice of game, and from there to the offer to resume. The names are kept."""
        self._declined &= {Offer.RESUME} if self._plan.game else set()
        self._plan, self._confirmed = replace(self._plan, game=None), False

    def _introduce(self, text: str, names: tuple[str, ...], typed: bool) -> str:
        known = self.house.acquaintances
        # Without commas, "Ann Bob Cat and Dev" may be two people or four.
        unsure = "," not in text and any(" " in name and name not in known for name in names)
        if unsure:
            names = names_from(text, known, spoken=False) or names
        self._decline(Offer.LAST_TABLE)
        self._decline(Offer.RESUME)
        given = {*map(as_spoken, names)}
        others = tuple(name for name in self._plan.players if as_spoken(name) not in given)
        # After "needs at least three players", new names are the missing ones. One name is never the whole table.
        missing = self._too_few() and others == self._plan.players
        staying = others if missing or len(names) == 1 else tuple(filter(self._is_self_seated, others))
        named_again = len(names) == 1 and others != self._plan.players
        self._plan = self._plan if named_again else replace(self._plan, players=staying)
        refused = "" if named_again else self._change(map(Join, names))
        odd = any(" " in name and not name_from(name, known) for name in names)
        self._confirmed = typed and not (unsure or odd or refused or (staying and not missing))
        return refused

    def _change(self, actions: Iterable[Action], needs_check: bool = True) -> str:
        """Each that can be made is made. It returns what there is to say about the first that needs a word."""
        remarks = []
        for action in actions:
            if not isinstance(action, Change):
                continue
            try:
                if self._offer is Offer.LAST_TABLE and isinstance(action, Join | Leave | Rename):
                    self._change_last_table(action)
                else:
                    self._plan = self._plan.changed(action)
            except Refusal as refusal:
                remarks.append(self._narrator.refuse(refusal))
                continue
            if isinstance(action, SwitchGame):
                self._declined.add(Offer.RESUME)
            elif isinstance(action, SwitchHouseRule):
                self._tips_given.add(f"tip_{action.rule}")
                table = empty_table(self._plan.game or DEFAULT_GAME, self._plan.house_rules)
                remarks.append(Narration.of(table, self._narrator).house_rule(action))
            elif isinstance(action, SeatComputer):
                remarks.append(self._line("computer_joins", player=self._plan.computers[-1]))
            else:
                if isinstance(action, Rename) and self._is_self_seated(action.player):
                    self._self_seated.add(as_spoken(action.name))
                self._confirmed, self._new_names = self._confirmed and not needs_check, True
        return sentences(*remarks[:1])

    def _change_last_table(self, change: Join | Leave | Rename) -> None:
        """It stays on offer, unless it is now too small. Then those who are left wait for more."""
        plan = self._plan.changed_since_last_time(change)
        self._last_table_changed = plan.last_table_would_do
        self._plan = plan if plan.last_table_would_do else plan.as_last_time()

    def _look_up(self, question: str) -> str:
        plan = self._plan
        table = empty_table(plan.game or DEFAULT_GAME, plan.house_rules, plan.stakes)
        found = answer(question, table, self._narrator, self.house.dialect, "", any_game=not plan.game)
        # Each game is named after a roll or a title, but whoever is choosing one means the game.
        if not plan.game and found.game and found.topic == found.game.replace("-", "_"):
            return str(load_for("screen", found.game)["setup"]["about"])
        return self._line("help") if found.topic in ("what_to_say", "again") else found.text

    def _ask(self, heard: str, remark: str = "") -> Reply:
        plan, self._awaiting = self._plan, self._first_lacking()
        match self._awaiting:
            case Awaiting.SETUP_OFFER:
                question = self._offer_in_words()
            case Awaiting.SETUP_GAME:
                question = self._line("game", games=listed([game_title(game) for game in GAMES], "or"))
            case Awaiting.SETUP_PLAYERS:
                question = self._line("players")
            case Awaiting.SETUP_CHECK if self._objection() and (self._confirmed or len(plan.seated) > 1):
                question = sentences(self._objection(), self._line("so_far", players=listed(plan.seated)))
            case Awaiting.SETUP_CHECK:
                question = sentences(self._line("check", players=listed(plan.seated)), self._once("how_to_fix"))
            case Awaiting.SETUP_NICKNAME if alike := self._sound_alike():
                question = self._line("nickname", player=alike[0], others=listed(alike[1][:2]))
            case _:
                return self._start(heard, remark)
        # The question comes last, so that it can be answered at once, unless the tip makes no sense before it.
        parts = (question, self._tip()) if self._offer is Offer.COMPUTER else (self._tip(), question)
        return self._reply(heard, sentences(remark, *parts))

    def _tip(self, wake: str = "") -> str:
        """A house rule that is worth knowing of before the game. It is no question, so nobody need answer it."""
        plan = self._plan.as_last_time() if self._offer is Offer.LAST_TABLE else self._plan
        if not plan.game or self._offer is Offer.RESUME:
            return ""
        computer = not self.conversation and (bool(self._plan.computers) or self._offer is Offer.COMPUTER)
        offered = suggested_rules(plan.game, computer)
        in_force = {rule.partition("=")[0] for rule in plan.house_rules}
        return next(
            filter(None, (self._once(f"tip_{rule}", to_me=wake) for rule in offered if rule not in in_force)), ""
        )

    def _once(self, key: str, **facts: str) -> str:
        said_before = key in self._tips_given
        self._tips_given.add(key)
        return "" if said_before else self._line(key, **facts)

    def _offer_in_words(self) -> str:
        plan, offer = self._plan, self._offer
        if offer is Offer.RESUME and plan.unfinished:
            table = plan.unfinished[0].table
            return self._line(offer, game=game_title(table.game), players=listed(table.seats.names))
        if offer is Offer.LAST_TABLE:
            key = "last_table_changed" if self._last_table_changed else offer
            rules = self._once("last_rules") if plan.last_house_rules else ""
            return sentences(rules, self._line(key, players=listed(plan.as_last_time().seated)))
        return self._line(Offer.COMPUTER, player=plan.players[0])

    def _reply(self, heard: str, said: str) -> Reply:
        plan, offer = self._plan, self._offer
        unfinished = plan.unfinished[0].table if plan.unfinished and offer is Offer.RESUME else None
        last_time = self._gathering(plan.as_last_time()) if offer is Offer.LAST_TABLE else None
        ready = bool(plan.game and not self._objection())
        so_far = replace(self._gathering(plan), unfinished=unfinished, offer=offer, last_time=last_time, ready=ready)
        return Reply(heard, said, so_far, plan.manners)

    def _gathering(self, plan: Plan) -> Gathering:
        return Gathering(self._awaiting, plan.game, plan.seated, computers=plan.computers, house_rules=plan.house_rules)

    def _resume(self, heard: str) -> Reply:
        assert self._plan.unfinished
        history, manners = self._plan.unfinished
        # Whoever was added while the question was open.
        for name in self._plan.players if self._new_names else ():
            with suppress(Refusal):
                history.play(name, (Join(name),))
        return replace(self._converse(Conversation(history, self.house, manners)).open(resumed=True), heard=heard)

    def _start(self, heard: str, remark: str) -> Reply:
        table, begun = take_turns(self._plan.table())
        conversation = self._converse(Conversation(History(table), self.house, self._plan.manners))
        opening = conversation.open(names_checked=self._new_names, begun=begun)
        # Where the players were known already, choosing the game was the whole of the set-up.
        tip = self._tip(f"{self.house.dialect.wake_word}, ") if heard else ""
        return replace(opening, heard=heard, said=sentences(remark, tip, opening.said))

    def _converse(self, conversation: Conversation) -> Conversation:
        if conversation.table.computers and conversation.table.playing.payoffs:
            strategy_for(conversation.table)  # Now, so that its first move comes at once.
        self.conversation = conversation
        return conversation

    def _are_names(self, line: str) -> bool:
        names = split_names(line)
        enough = len(names) > 1 or (bool(names) and self._too_few() and self._offer is not Offer.LAST_TABLE)
        return enough and self._awaiting is not Awaiting.SETUP_NICKNAME and all(map(name_from, names))

    def _may_be_a_newcomer(self, line: str) -> bool:
        if self._offer is Offer.LAST_TABLE:
            return is_familiar(line, self.house.acquaintances)
        return self._awaiting is Awaiting.SETUP_CHECK and line[:1].isupper()

    def _as_newcomer(self, line: str) -> Move | None:
        """A bare "Eve", or "Eve after Ann", typed when the names are read back or offered."""
        meaning = parse(f"{self.house.dialect.wake_word}, add {line}", self.context(spoken=False))
        return meaning if isinstance(meaning, Move) and isinstance(meaning.actions[0], Join) else None

    def _too_few(self) -> bool:
        plan = self._plan
        return bool(plan.game and plan.players and len(plan.seated) < GAMES[plan.game].fewest)

    def _objection(self) -> str:
        try:
            self._plan.table()
        except Refusal as refusal:
            return self._narrator.refuse(refusal)
        return ""

    def _sound_alike(self) -> tuple[str, list[str]] | None:
        """A name that will be misheard, and what for. Of two names that sound alike, it is the later one."""
        plan = self._plan
        assert plan.game
        context = Context.mid_game(plan.game, plan.seated, self.house.dialect, spoken=True)
        for seat, name in enumerate(plan.players if self._new_names else ()):
            if name not in self._kept and (alike := self.house.confusions(name, plan.players[:seat], context)):
                return name, alike
        return None

    def _line(self, key: str, **facts: str) -> str:
        return self._narrator.fill(load_for("replies", self._plan.game or DEFAULT_GAME)["setup"][key], **facts)


def suggested_rules(game: str, computer: bool) -> dict[str, str | None]:
    """The house rules that set-up offers, each with its value if it takes one."""
    offers = load_for("replies", game).get("setup_offers", {})
    return {rule: offer.get("value") for rule, offer in offers.items() if computer or not offer.get("with_a_computer")}
