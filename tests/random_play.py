"""Evenings played at random, in any game, through the moves that the game says are legal."""

from contextlib import suppress

from engine import actions as do
from engine.games import GAMES, HOUSE_RULES, RULE_VALUES, check_house_rules, switch_house_rule
from engine.referee import allows, legal
from engine.refusals import Refusal
from engine.table import open_table

NAMES = ("Ann", "Bob", "Cat", "Dev", "Eve")
CHANGES = (
    *(kind(name) for kind in (do.Join, do.Leave, do.GoAway, do.ComeBack, do.GiveTurn, do.Waive) for name in NAMES),
    *(do.Rename(one, other) for one in NAMES for other in NAMES),
    *(do.Pause(), do.Resume(), do.End(), do.Cap(3), do.Cap(None), do.Penalise("Bob", 2), do.Waive()),
    *(do.CountIn("sips"), do.PlayForPoints("Ann", on=True), do.RewriteRule(), do.RewriteRule(1, "that’s 2 sips")),
    *(do.Swap("Ann", "Cat"), do.Reverse(), do.StartAgain(), do.AddRule("no pointing"), do.PenaliseAll(1)),
    *(do.GiveTurn(name, takes_over=True) for name in NAMES),
    *(do.TakeOff("Bob", 1), do.SetTotal("Cat", 5), do.MovePenalty("Bob", "Cat"), do.MovePenalty("Ann", count=1)),
    *(do.NewRound(), do.LastRound(), do.LastRound(on=False), do.LastRound(minutes=10), do.Nickname("Bob", "Bobby")),
    *map(do.SwitchGame, GAMES),
    *(do.SwitchHouseRule(rule, on) for rule in HOUSE_RULES for on in (True, False)),
    *(
        do.SwitchHouseRule(rule, on, values[at % len(values)])
        for at, (rule, values) in enumerate(RULE_VALUES.items())
        for on in (True, False)
    ),
)


def random_table(chance, game):
    rules = frozenset(rule for rule in GAMES[game].house_rules if chance.random() < 0.4)
    for rule, values in GAMES[game].rule_values.items():
        if chance.random() < 2 / (3 + len(GAMES[game].rule_values)):
            with suppress(Refusal):
                check_house_rules(switched := switch_house_rule(rules, rule, chance.choice(values), on=True))
                rules = switched
    return open_table(game, NAMES[: chance.randint(GAMES[game].fewest, len(NAMES))], rules)


def legal_moves(chance, table):
    """With one answer, at random, to a question that has too many to list."""
    allowed = legal(table)
    moves = [*allowed.actions, *[do.MakeRule("no names")] * allowed.rule]
    if naming := allowed.naming:
        moves.append(do.Name(tuple(chance.sample(naming.players, chance.randint(naming.fewest, naming.most)))))
    return moves


def random_action(chance, table):
    """Every kind of action that is possible is as likely, however many there are of each."""
    possible = legal_moves(chance, table) if chance.random() < 0.75 else []
    if not possible:
        heirs = [do.Leave(holder, heir) for holder in NAMES for heir in NAMES] if table.playing.titles else []
        possible = [action for action in (*CHANGES, *heirs) if allows(table, action)]
    kind = chance.choice(list(dict.fromkeys(map(type, possible))))
    return chance.choice([action for action in possible if type(action) is kind])
