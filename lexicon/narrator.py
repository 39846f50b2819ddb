"""Events to sentences. A reply reads back what was heard, says who drinks how many, and names who is next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine import actions, events
from engine.dice import Roll
from engine.events import Drinks, Event
from engine.game import Awaiting
from engine.games.mexican.ranking import MEXICAN
from engine.games.mexican.rules import SHORT_PENALTY
from engine.games.three_man.odds import chance_of_streak
from engine.refusals import Refusal, Why
from engine.seats import Seats
from engine.table import Table
from lexicon.context import WAKE_WORD
from lexicon.meanings import Correction, Either, Meaning, Move, Unclear
from lexicon.slang import faces, in_numbers, in_slang
from lexicon.wording import load
from lexicon.words import capitalised, listed, number_words

# Nine good rolls come about once in ten turns. From there, every third is worth a word, while the odds can be said.
REMARKABLE_STREAKS = range(9, 73, 3)
MOST_NAMES_ALOUD = 3
MOST_TOTALS_ALOUD = 8


def game_title(game: str) -> str:
    return str(load("replies")["games"][game])


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


@dataclass(frozen=True)
class Narrator:
    slang: bool = False
    wake_word: str = WAKE_WORD

    def line(self, section: str, key: str, /, **facts: str | int) -> str:
        return self.fill(load("replies")[section][key], **facts)

    def fill(self, template: str, /, **facts: str | int) -> str:
        words = {name: number_words(fact) if isinstance(fact, int) else fact for name, fact in facts.items()}
        words |= {capitalised(name): capitalised(fact) for name, fact in words.items()}
        return template.format(wake=self.wake_word, **words)

    def dice(self, roll: Roll) -> str:
        return in_slang(roll) if self.slang else in_numbers(roll)

    def tell(self, happened: Sequence[Event], table: Table) -> str:
        """The reply to a move that has left the table as it is now."""
        told = [sentence for event in happened for sentence in self._event(event, happened, table)]
        asides = [sentence for event in happened for sentence in self._aside(event, table)]
        poured = [event for event in happened if isinstance(event, Drinks)]
        return sentences(*told, *self._drinks(poured, table), *asides, self.prompt(table, happened))

    def prompt(self, table: Table, happened: Sequence[Event] = ()) -> str:
        """Who is next, and what for. It is shorter when what has just happened says the rest."""
        now = table.standing
        about = now.about
        if now.awaiting is Awaiting.CLAIM and now.claim:
            about = "to beat"
        elif now.awaiting is Awaiting.RESPONSE and any(isinstance(event, events.Claimed) for event in happened):
            about = "brief"
        elif now.awaiting is Awaiting.ROLL and happened and now.streak:
            about = "again"
        penalty, unit = min(SHORT_PENALTY, table.stakes.cap or SHORT_PENALTY), table.stakes.unit_for(now.turn)
        return self.line(
            "prompt",
            sentences(now.awaiting, about),
            turn=now.turn,
            claim=self.line("talk", "mexican") if now.claim == MEXICAN else self.dice(now.claim or ()),
            dice=self.line("dice", str(now.dice)),
            penalty=f"{number_words(penalty)} {self.line('unit', unit) if penalty == 1 else unit}",
            missing=max(0, table.playing.fewest - len(table.seats.present)),
        )

    def refuse(self, refusal: Refusal, table: Table | None = None) -> str:
        facts = dict(refusal.facts, prompt=self.prompt(table) if table else "")
        if "game" in facts:
            facts["game"] = game_title(str(facts["game"]))
        if refusal.why is Why.WRONG_DICE:
            facts["dice"] = self.line("dice", str(facts["dice"]))
        return self.line("refusal", refusal.why, **facts)

    def ask_again(self, unclear: Unclear) -> str:
        dice = self.line("dice", str(unclear.number)) if unclear.why == "count" else ""
        return self.line("unclear", unclear.why, number=unclear.number, dice=dice)

    def ask_which(self, either: Either) -> str | None:
        """None if the two cannot be told apart in a word or two."""
        first, second = self._in_brief(either.first), self._in_brief(either.second)
        return self.line("talk", "either", first=first, second=second) if first and second and first != second else None

    def _in_brief(self, meaning: Meaning) -> str | None:
        if not isinstance(meaning, Move | Correction):
            return None
        match meaning.action if isinstance(meaning, Correction) else meaning.actions[-1]:
            case actions.Dice(roll):
                return self.dice(roll)
            case actions.Total(number):
                return number_words(number)
            case actions.Crown(player) | actions.Name((player,)):
                return player
            case action:
                return self.line("talk", _BRIEFLY[action]) if action in _BRIEFLY else None

    def _event(self, event: Event, happened: Sequence[Event], table: Table) -> Iterator[str]:
        def say(key: str, **facts: str | int) -> str:
            return self.line("event", key, **facts)

        match event:
            case events.Claimed(_, roll, mexican):
                yield say("mexican" if roll == MEXICAN else "straight" if mexican else "claimed", dice=self.dice(roll))
            case events.FellShort(_, roll, to_beat):
                yield say("fell_short", dice=self.dice(roll), to_beat=self.dice(to_beat))
            case events.Believed() if len(happened) == 1:
                yield say("believed")
            case events.Called(player):
                yield say("called", player=player)
            case events.Revealed(_, _, shown, bluffed):
                yield say("shown", dice=self.dice(shown)) if shown else ""
                yield say("bluff" if bluffed else "true")
            case events.Flipped(_, caught):
                yield say("caught" if caught else "missed")
            case events.Rolled(_, roll, rulings):
                doubles = "doubles" in rulings and not self.slang
                yield say("doubles", faces=faces()[roll[0]].plural) if doubles else say("rolled", dice=self.dice(roll))
                yield from (load("replies")["ruling"].get(ruling, "") for ruling in rulings)
            case events.Counted(_, total):
                yield say("counted", total=total)
            case events.Drinks(reason="retaliation"):
                yield say("retaliation")
            case events.Tied(players):
                yield say("tied", players=listed(players))
            case events.Crowned(player):
                yield say("crowned", player=player)
            case events.DiceSpilled():
                yield say("spilled")
            case events.RuleMade(text):
                yield say("rule_made", text=text.rstrip(".!?"))
            case events.Dropped() if len(happened) == 1:
                yield say("dropped")
            case events.Voided():
                yield say("voided")
            case events.TableChanged(action):
                yield self._change(action, table)
            case events.Ended():
                yield sentences(say("ended"), self._totals(table))

    def _aside(self, event: Event, table: Table) -> Iterator[str]:
        """What is worth knowing once the drinks have been given out."""
        match event:
            case events.TitleLoosened(holder, uncrowned) if holder == table.standing.three_man:
                if table.standing.awaiting is not Awaiting.RULE:
                    yield self.line("event", "may_hand_on", player=holder)
                if (more := len(uncrowned) - MOST_NAMES_ALOUD) > 0:
                    yield self.line("event", "uncrowned_many", players=", ".join(uncrowned[:-more]), more=more)
                elif uncrowned:
                    key = "uncrowned_several" if len(uncrowned) > 1 else "uncrowned"
                    yield self.line("event", key, players=listed(uncrowned))
            case events.StreakGrew(_, length) if length in REMARKABLE_STREAKS:
                yield self.line("event", "streak", length=length, odds=round(1 / chance_of_streak(length)))

    def _drinks(self, poured: Sequence[Drinks], table: Table) -> Iterator[str]:
        groups: dict[tuple[str, int], list[str]] = {}
        for drinks in poured:
            groups.setdefault((table.stakes.unit_for(drinks.player), drinks.count), []).append(drinks.player)
        by_size = sorted(groups.items(), key=lambda group: len(group[1]))
        for place, ((unit, count), players) in enumerate(by_size, 1):
            who, number = listed(players), "several" if len(players) > 1 else "one"
            if len(poured) == len(table.seats.present) and place == len(groups) and len(players) > 1:
                who, number = self.line("drinks", "everybody" if place == 1 else "everybody_else"), "one"
            template = load("replies")["drinks"][unit][f"{number}_more" if count > 1 else number]
            yield self.fill(template, who=who, count=count)

    def _change(self, action: actions.TableAction, table: Table) -> str:
        def say(key: str, **facts: str | int) -> str:
            return self.line("change", key, **facts)

        match action:
            case actions.Join(player):
                return say("join", player=player, neighbour=Seats(table.seats.names).right_of(player))
            case actions.Leave(player):
                return say("leave", player=player)
            case actions.GoAway(player):
                return say("go_away", player=player)
            case actions.ComeBack(player):
                return say("come_back", player=player)
            case actions.Rename(player, name):
                return say("rename", player=player, name=name)
            case actions.Resume():
                return say("resume")
            case actions.SwitchGame(game):
                return say("switch_game", game=game_title(game))
            case actions.SwitchHouseRule(rule, on):
                waits = table.standing.claim and rule in table.playing.house_rules
                switched = say("house_rule_on" if on else "house_rule_off", rule=rule.replace("-", " "))
                return sentences(switched, say("next_round") if waits else "")
            case actions.RewriteRule(int(number), text):
                return say("rule_reworded", number=number, text=text) if text else say("rule_dropped", number=number)
            case actions.Waive():
                return say("waive")
            case actions.PlayForPoints(player, on):
                return say("for_points" if on else "for_drinks", player=player, unit=table.stakes.unit)
            case actions.CountIn(unit):
                return say("count_in", unit=unit)
            case actions.Cap(most):
                return say("cap", most=most) if most else say("no_cap")
        return ""

    def _totals(self, table: Table) -> str:
        ranked = sorted(table.drinks.items(), key=lambda total: -total[1])
        many = len(ranked) > MOST_TOTALS_ALOUD
        totals = [self.line("event", "total", player=player, count=count) for player, count in ranked]
        return self.line("event", "totals_many" if many else "totals", totals=", ".join(totals[: 3 if many else None]))


_BRIEFLY: dict[actions.Action, str] = {
    actions.Believe(): "believe",
    actions.Call(): "call",
    actions.SayMexican(): "mexican",
    actions.Verdict(bluffed=True): "bluff",
    actions.Verdict(bluffed=False): "true",
    actions.Flip(caught=True): "caught",
    actions.Flip(caught=False): "missed",
    actions.Answer(yes=True): "yes",
    actions.Answer(yes=False): "no",
}
