"""What the scripts in tests/games do not reach: stakes, seats in mid-round, and limits."""

import pytest

from engine import actions as do
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call, Objection, Verdict
from engine.games.mexican.moves import Flip, SayMexican
from engine.games.three_man.moves import Crown
from engine.referee import MOST_RULES, apply, apply_all
from engine.refusals import Refusal, Why
from engine.table import Stakes, open_table

PLAYERS = ("Ann", "Bob", "Cat", "Dev")
CLAIM = do.Dice((6, 4, 2))


def mexican(*actions, **options):
    return apply_all(open_table("mexican", PLAYERS, **options), actions)[0]


def three_man(*actions, **options):
    return apply_all(open_table("three-man", PLAYERS, **options), (Crown("Ann"), *actions))[0]


def refusal(table, action):
    with pytest.raises(Refusal) as refused:
        apply(table, action)
    return refused.value.why


def test_a_cap_limits_a_doubled_flip():
    flip = SayMexican(), Call(), Verdict(bluffed=False), Flip(caught=False), do.Total(12)
    assert mexican(*flip).drinks["Bob"] == 24
    assert mexican(*flip, stakes=Stakes(cap=5)).drinks["Bob"] == 5


def test_effects_that_add_up_are_one_penalty_under_the_cap():
    seven_for_three_man = do.GiveTurn("Dev"), do.Dice((4, 3))
    assert three_man(*seven_for_three_man).drinks["Ann"] == 2
    assert three_man(*seven_for_three_man, stakes=Stakes(cap=1)).drinks["Ann"] == 1


def test_a_player_may_pass_on_their_latest_penalty_once():
    table = mexican(do.Penalise("Bob", 1), do.Penalise("Bob", 3), do.Penalise("Cat", 2), do.Waive("Bob"))
    assert (table.drinks["Bob"], table.drinks["Cat"]) == (1, 2)
    assert refusal(table, do.Waive("Bob")) is Why.NOTHING_TO_WAIVE


def test_a_nameless_pass_is_refused_when_several_were_told_to_drink():
    assert mexican(CLAIM, Call(), Verdict(True), do.Penalise("Cat", 2), do.Waive()).drinks["Cat"] == 0
    assert refusal(three_man(do.Dice((5, 1))), do.Waive()) is Why.WHO_PASSES


def test_a_round_ends_under_the_house_rules_it_began_with():
    table = mexican(do.Dice((5, 4, 3)), do.SwitchHouseRule("straights", on=True), Believe(), do.Dice((5, 4, 4)))
    assert (table.standing.awaiting, table.standing.claim) == (Awaiting.RESPONSE, (5, 4, 4))


def test_dice_do_not_answer_a_mexican():
    assert refusal(mexican(SayMexican()), CLAIM) is Objection.NOTHING_BEATS_IT


def test_the_standing_claim_said_again_does_not_replace_a_low_one():
    assert refusal(mexican(CLAIM, do.Dice((2, 1, 1))), CLAIM) is Why.ECHO


@pytest.mark.parametrize(("leaver", "roller"), [("Ann", "Bob"), ("Bob", "Cat")])
def test_a_claim_is_void_when_either_side_of_it_goes(leaver, roller):
    for departure in (do.Leave(leaver), do.GoAway(leaver)):
        table = mexican(CLAIM, Call(), departure)
        now = table.standing
        assert (table.seats.name(now.turn), now.awaiting, now.claim) == (roller, Awaiting.CLAIM, None)


def test_the_game_waits_for_enough_players_and_then_goes_on():
    table = three_man(do.GoAway("Bob"), do.Leave("Cat"))
    assert table.standing.awaiting is Awaiting.PLAYERS
    assert refusal(table, do.Dice((6, 1))) is Why.TOO_FEW_PLAYERS
    assert apply(table, do.ComeBack("Bob"))[0].standing.awaiting is Awaiting.ROLL


def test_a_newcomer_sits_between_neighbours_in_either_order():
    assert mexican(do.Join("Eve", "Cat", "Bob")).seats.names == ("Ann", "Bob", "Eve", "Cat", "Dev")
    assert refusal(mexican(), do.Join("Eve", "Ann", "Cat")) is Why.NOT_NEIGHBOURS


def test_somebody_who_returns_finds_their_drinks():
    table = mexican(do.Penalise("Bob", 3), do.Leave("Bob"), do.Join("bob"))
    assert (table.seats.names[-1], table.seats.order[-1], table.drinks["Bob"]) == ("Bob", 2, 3)


def test_a_new_name_follows_the_player_everywhere():
    table = three_man(do.PlayForPoints("Ann", on=True), do.Dice((5, 3)), do.Rename("Ann", "Zed"), do.Waive("Zed"))
    assert (table.standing.turn, table.standing.titles, table.unit_for(1)) == (1, {"three_man": 1}, "points")
    assert table.seats.name(1) == "Zed"
    assert "Ann" not in repr(table)


def test_a_newcomer_joins_the_roll_off():
    table = apply_all(open_table("three-man", PLAYERS), (do.Join("Eve"), *map(do.Total, (2, 3, 4, 5, 6))))[0]
    assert table.seats.name(table.standing.titles["three_man"]) == "Eve"


def test_a_move_after_asking_to_end_means_playing_on():
    assert mexican(do.End(), CLAIM).standing.awaiting is Awaiting.RESPONSE


def test_rules_can_be_reworded_and_dropped():
    made = [action for text in "abc" for action in (do.Dice((2, 1)), do.MakeRule(text))]
    assert three_man(*made, do.RewriteRule(1, "z"), do.RewriteRule()).rules == ("z", "b")
    assert refusal(three_man(*made), do.RewriteRule(4)) is Why.NO_SUCH_RULE


def test_rules_have_limits():
    assert refusal(three_man(do.Dice((2, 1))), do.MakeRule("x" * 201)) is Why.RULE_TOO_LONG
    full = three_man(*(do.Dice((2, 1)), do.MakeRule("x")) * MOST_RULES, do.Dice((2, 1)))
    assert refusal(full, do.MakeRule("x")) is Why.TOO_MANY_RULES


@pytest.mark.parametrize(
    ("players", "why"),
    [
        (["Ann"], Why.TOO_FEW_PLAYERS),
        (list("ABCDEFGHI"), Why.TOO_MANY_PLAYERS),
        (["José", "jose"], Why.NAME_TAKEN),
        (["Ann", "?!"], Why.BAD_NAME),
        (["Ann", "x" * 41], Why.BAD_NAME),
    ],
)
def test_a_table_that_cannot_be(players, why):
    with pytest.raises(Refusal) as refused:
        open_table("mexican", players)
    assert refused.value.why is why
