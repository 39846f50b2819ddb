"""Answers about the game in progress, and ideas for it."""

from engine.game import Awaiting
from engine.games import GAMES, HOUSE_RULES
from engine.house_rules import values_in
from lexicon.narration import Narration
from lexicon.narrator import sentences
from lexicon.rulebook.facts import Fact, line
from lexicon.rulebook.lookup import LONGEST_ANSWER, Asked, as_many_as_fit, by_name, names
from lexicon.rulebook.pages import pages
from lexicon.words import listed, number_words


def _total(asked: Asked, player: str) -> str:
    return asked.facts.counted(asked.table.drinks[player], asked.table.stakes.unit_for(player))


def whose_turn(asked: Asked) -> str:
    table, now = asked.table, asked.table.standing
    prompt = Narration.of(table, asked.facts.narrator).prompt()
    if now.awaiting is Awaiting.NOTHING:
        return asked.say("over")
    return asked.say(turn=now.turn) if now.awaiting in (Awaiting.CLAIM, Awaiting.ROLL) and not now.claim else prompt


def drinks_of(asked: Asked) -> str:
    players = dict.fromkeys(asked.players())
    return asked.say(totals=names([asked.say("each", player=each, total=_total(asked, each)) for each in players]))


def score(asked: Asked) -> str:
    ranked = sorted(asked.table.drinks.items(), key=lambda total: -total[1])
    return asked.say(totals=", ".join(as_many_as_fit([f"{name} {number_words(count)}" for name, count in ranked])))


def leader(asked: Asked) -> str:
    drinks, fewest = asked.table.drinks, asked.question.has("lowest", "winning")
    extreme = (min if fewest else max)(drinks.values())
    players = [player for player, count in drinks.items() if count == extreme]
    case = "level" if len(players) == len(drinks) else "fewest" if fewest else ""
    return asked.say(case, players=names(players), total=_total(asked, players[0]))


def last_drink(asked: Asked) -> str:
    named = asked.players()
    poured = [each for each in asked.table.poured if not named or asked.table.seats.name(each.player) in named]
    if not poured:
        return asked.say("nobody")
    # It may date from before a change of game.
    cases = pages("rulebook")["topic"]["last_drink"]["cases"]
    reason = listed([*dict.fromkeys(cases[each] for each in (poured[-1].reason, *poured[-1].also))])
    return asked.say(player=poured[-1].player, count=poured[-1].count, reason=reason)


def seating(asked: Asked) -> str:
    seats = asked.table.seats
    here = asked.say(count=len(seats.present), players=names([*map(seats.name, seats.present)]))
    away = [seats.name(player) for player in seats.order if player in seats.away]
    said = sentences(here, asked.say("away", players=names(away)) if away else "")
    return said if len(said.split()) <= LONGEST_ANSWER else here


def still_in(asked: Asked) -> str:
    return asked.say(players=names(asked.table.seats.names))


def neighbours(asked: Asked) -> str:
    seats = asked.table.seats
    player = next(
        (seats.find_seated(name) for name in asked.players() if name in seats.names), asked.table.standing.turn
    )
    sides = {"left": seats.left_of(player), "right": seats.right_of(player)}
    return asked.say("backwards" if seats.backwards else "", player=player, **sides)


def direction(asked: Asked) -> str:
    return asked.say("backwards" if asked.table.seats.backwards else "")


def players_rules(asked: Asked) -> str:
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
    told = as_many_as_fit(rules)
    if told == rules:
        return asked.say(rules="; ".join(rules))
    return asked.say("many", rules="; ".join(told[:-1]), count=len(rules), next=len(told))


def house_rules(asked: Asked) -> str:
    game = GAMES[asked.facts.game]
    offered = {rule: rule.replace("-", " ") for rule in game.house_rules}
    on = [name for rule, name in offered.items() if rule in asked.table.house_rules]
    valued = values_in(asked.table.house_rules).items()
    on += [asked.facts.setting(rule, value) for rule, value in valued if rule in game.rule_values]
    off = [name for rule, name in offered.items() if rule not in asked.table.house_rules]
    case = "" if not on else "more" if off and asked.question.has("can", "different") else "some"
    return asked.say(case, on=names(on), offered=listed(off, "or") if off else "")


def house_rule(asked: Asked) -> str:
    return asked.say(state=line("on" if asked.topic.name.replace("_", "-") in asked.table.house_rules else "off"))


def stakes(asked: Asked) -> str:
    cap = asked.table.stakes.cap
    return asked.say("capped", cap=cap) if cap else asked.say()


def again(asked: Asked) -> str:
    return asked.last_said or asked.say()


def what_to_say(asked: Asked, case: str = "", **suggestions: str) -> str:
    """A game may choose the case, and supply moves to suggest."""
    if not asked.in_play:
        return asked.say()
    now, seats = asked.table.standing, asked.table.seats
    case = case or next(filter(asked.topic.cases.__contains__, (f"{now.awaiting} {now.about}", now.awaiting)), "")
    others: dict[str, Fact] = {"one": seats.left_of(now.turn), "other": seats.right_of(now.turn)}
    return asked.say(
        case, turn=now.turn, thrown=asked.facts.narrator.line("dice", str(now.dice)), **others | suggestions
    )


def idea(asked: Asked) -> str:
    """The one after the idea just given; otherwise the state of the table chooses."""
    ideas, table = asked.topic.ideas, asked.table
    given = [at + 1 for at, each in enumerate(ideas) if each in asked.last_said]
    start = given[0] if given else len(table.rules) + sum(table.drinks.values())
    made = {rule.casefold() for rule in table.rules}
    in_turn = [ideas[(start + step) % len(ideas)] for step in range(len(ideas))]
    return asked.say(idea=next((each for each in in_turn if each.casefold() not in made), in_turn[0]))


ANSWERS = by_name(whose_turn, drinks_of, score, leader, last_drink, seating, neighbours, players_rules, house_rules)
ANSWERS |= by_name(still_in, direction, stakes, again, what_to_say)
ANSWERS |= {rule.replace("-", "_"): house_rule for rule in HOUSE_RULES}
