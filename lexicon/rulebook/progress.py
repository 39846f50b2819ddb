"""Answers about the game in progress, and ideas for it."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from engine.game import Awaiting
from engine.games import GAMES
from engine.games.three_man.rules import Turn
from lexicon.narrator import sentences
from lexicon.rulebook.facts import line
from lexicon.rulebook.lookup import LONGEST_ANSWER, Lookup
from lexicon.words import listed, number_words

# What the sentence around a list may need.
FRAME_WORDS = 12


def _as_many_as_fit(things: Sequence[str]) -> list[str]:
    """The first of them, and how many more there are."""
    lengths = accumulate(len(thing.split()) for thing in things)
    fit = max(1, sum(length <= LONGEST_ANSWER - FRAME_WORDS for length in lengths))
    return [*things[:fit], *([line("more", count=len(things) - fit)] if fit < len(things) else [])]


def _names(players: Sequence[str]) -> str:
    return listed(_as_many_as_fit(players))


def _total(asked: Lookup, player: str) -> str:
    return asked.facts.counted(asked.table.drinks[player], asked.table.stakes.unit_for(player))


def whose_turn(asked: Lookup) -> str:
    table, now = asked.table, asked.table.standing
    prompt = asked.facts.narrator.prompt(table)
    if now.awaiting is Awaiting.NOTHING:
        return asked.say("over")
    return asked.say(turn=now.turn) if now.awaiting in (Awaiting.CLAIM, Awaiting.ROLL) and not now.claim else prompt


def to_beat(asked: Lookup) -> str:
    now, ranking = asked.table.standing, asked.facts.ranking
    if not (claim := asked.standing_claim()):
        return asked.say("nothing" if asked.table.game == asked.facts.game else "other_game", turn=now.turn)
    above = next((roll for roll in ranking.ladder() if ranking.beats(roll, claim)), claim)
    case = "top" if above == claim else "last" if ranking.is_mexican(above) else ""
    return asked.say(case, claim=asked.claim_name(claim), claimant=now.claimant or "", next=asked.claim_name(above))


def who_is_three_man(asked: Lookup) -> str:
    if holder := asked.table.standing.three_man:
        return asked.say(player=holder)
    return asked.say("nobody" if asked.table.game == asked.facts.game else "other_game")


def uncrowned(asked: Lookup) -> str:
    turn = asked.table.play
    if not isinstance(turn, Turn):
        return asked.say("nobody")
    waiting = [player for player in asked.table.seats.present if player not in turn.crowned]
    return asked.say(players=_names(waiting)) if waiting else asked.say("everybody")


def streak_so_far(asked: Lookup) -> str:
    return asked.say(length=asked.table.standing.streak)


def drinks_of(asked: Lookup) -> str:
    players = dict.fromkeys(asked.players())
    return asked.say(totals=_names([asked.say("each", player=each, total=_total(asked, each)) for each in players]))


def score(asked: Lookup) -> str:
    ranked = sorted(asked.table.drinks.items(), key=lambda total: -total[1])
    return asked.say(totals=", ".join(_as_many_as_fit([f"{name} {number_words(count)}" for name, count in ranked])))


def leader(asked: Lookup) -> str:
    drinks, fewest = asked.table.drinks, asked.question.has("lowest", "winning")
    extreme = (min if fewest else max)(drinks.values())
    players = [player for player, count in drinks.items() if count == extreme]
    case = "level" if len(players) == len(drinks) else "fewest" if fewest else ""
    return asked.say(case, players=_names(players), total=_total(asked, players[0]))


def last_drink(asked: Lookup) -> str:
    poured = [each for each in asked.table.poured if each.player in (asked.players() or [each.player])]
    if not poured:
        return asked.say("nobody")
    player, count = poured[-1].player, poured[-1].count
    return asked.say(player=player, count=count, reason=asked.say(poured[-1].reason))


def seating(asked: Lookup) -> str:
    seats = asked.table.seats
    here = asked.say(count=len(seats.present), players=_names(seats.present))
    away = [name for name in seats.names if name in seats.away]
    said = sentences(here, asked.say("away", players=_names(away)) if away else "")
    return said if len(said.split()) <= LONGEST_ANSWER else here


def neighbours(asked: Lookup) -> str:
    seats = asked.table.seats
    player = next((name for name in asked.players() if name in seats.names), asked.table.standing.turn)
    return asked.say(player=player, left=seats.left_of(player), right=seats.right_of(player))


def players_rules(asked: Lookup) -> str:
    """They are numbered, so that one can be dropped or reworded. A long list starts from the rule that is asked for."""
    rules = [
        asked.say("each", number=number, text=text.rstrip(".!?")) for number, text in enumerate(asked.table.rules, 1)
    ]
    if not rules:
        return asked.say("none")
    if terms := asked.question.all("which_rule"):
        number = terms[0].concepts["which_rule"].number() or terms[0].number or len(rules)
        if number > len(rules):
            return asked.say("no_such", count=len(rules))
        return asked.say(rules=rules[number - 1])
    told = _as_many_as_fit(rules)
    if told == rules:
        return asked.say(rules="; ".join(rules))
    return asked.say("many", rules="; ".join(told[:-1]), count=len(rules), next=len(told))


def house_rules(asked: Lookup) -> str:
    offered = {rule: rule.replace("-", " ") for rule in GAMES[asked.facts.game].house_rules}
    on = [name for rule, name in offered.items() if rule in asked.table.house_rules]
    return asked.say("some" if on else "", on=listed(on), offered=listed([*offered.values()], "or"))


def house_rule(asked: Lookup) -> str:
    state = line("on" if asked.topic.name.replace("_", "-") in asked.table.house_rules else "off")
    return asked.say(state=state)


def stakes(asked: Lookup) -> str:
    cap = asked.table.stakes.cap
    return asked.say("capped", cap=cap) if cap else asked.say()


def again(asked: Lookup) -> str:
    return asked.last_said or asked.say()


def what_to_say(asked: Lookup) -> str:
    if not asked.table.seats.names:
        return asked.say()
    now = asked.table.standing
    case = next(
        key for key in (sentences(now.awaiting, now.about), now.awaiting, "") if key in {*asked.topic.cases, ""}
    )
    seats = asked.table.seats
    others = {"one": seats.left_of(now.turn), "other": seats.right_of(now.turn)}
    return asked.say(case, turn=now.turn, thrown=asked.facts.narrator.line("dice", str(now.dice)), **others)


def idea(asked: Lookup) -> str:
    """The one after the idea just given; otherwise the state of the table chooses."""
    ideas, table = asked.topic.ideas, asked.table
    given = [at + 1 for at, each in enumerate(ideas) if each in asked.last_said]
    start = given[0] if given else len(table.rules) + sum(table.drinks.values())
    made = {rule.casefold() for rule in table.rules}
    in_turn = [ideas[(start + step) % len(ideas)] for step in range(len(ideas))]
    return asked.say(idea=next((each for each in in_turn if each.casefold() not in made), in_turn[0]))


ANSWERS: dict[str, Callable[[Lookup], str]] = {
    **{each.__name__: each for each in (whose_turn, to_beat, who_is_three_man, uncrowned, streak_so_far, drinks_of)},
    **{each.__name__: each for each in (score, leader, last_drink, seating, neighbours, players_rules, house_rules)},
    **{each.__name__: each for each in (stakes, again, what_to_say)},
    **dict.fromkeys(("straights", "exact_claims", "retaliation"), house_rule),
    **dict.fromkeys(("rule_idea", "minority_idea"), idea),
}
