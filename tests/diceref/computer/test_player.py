"""A computer player at the table."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from diceref.computer.player import apply_all, take_turns
from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import state_of
from diceref.evening.setup import Setup
from diceref.hearing.heard import Heard
from diceref.store import codec
from engine import actions as do
from engine.dice import ways
from engine.events import ComputerMoved
from engine.games import GAMES
from engine.referee import allows
from engine.table import Cup, open_table
from lexicon.meanings import Move
from lexicon.narration import Narration
from lexicon.narrator import Narrator
from lexicon.slang import in_numbers
from tests.random_play import random_action, random_table

BLUFFING_GAMES = [name for name, game in GAMES.items() if game.payoffs]


def against_robo(game="mexican", players=("Ann", "Robo"), seed=0, **plan):
    evening = Evening(Setup(Plan(game, players, computers=("Robo",), seed=seed, **plan), House()))
    evening.open()
    return evening


@pytest.mark.parametrize("game", BLUFFING_GAMES)
def test_whatever_the_people_do_it_never_keeps_them_waiting(game):
    moves = 0
    for chance in map(Random, range(6)):
        table = replace(random_table(chance, game), cup=Cup(chance.randrange(1000)), house_rules=frozenset())
        for _ in range(80):
            seats_one = chance.random() < 0.1 and allows(table, do.SeatComputer())
            action = do.SeatComputer() if seats_one else random_action(chance, table)
            if isinstance(action, do.Cap | do.SwitchHouseRule | do.End) and chance.random() < 0.8:
                continue  # Each new set of rules is solved afresh.
            table, events = apply_all(table, (action,))
            moves += sum(isinstance(event, ComputerMoved) for event in events)
            assert not table.in_play or table.standing.turn not in table.computers
            assert Narration.of(table, Narrator()).tell(events)
            assert codec.decode(codec.encode(table)) == table
            if table.over:
                break
    assert moves > 20


def test_in_the_first_seat_it_claims_in_the_opening_line():
    opening = against_robo(players=("Robo", "Ann"), seed=1).open()
    assert (state_of(opening.table)["turn"], state_of(opening.table)["awaiting"]) == ("Ann", "response")
    assert opening.said.endswith(f"{in_numbers(opening.table.standing.claim)}. Ann?")


def test_its_dice_are_fair():
    table = open_table("mia", ("Robo", "Ann"), computers=("Robo",))
    seen = Counter(take_turns(replace(table, cup=Cup(7, throws)))[0].cup.dice for throws in range(1800))
    chi_squared = sum((seen[roll] - 50 * count) ** 2 / (50 * count) for roll, count in ways(2).items())
    assert chi_squared < 45  # Exceeded one time in a thousand, with 20 degrees of freedom.


def test_its_dice_stay_hidden_until_the_cup_is_lifted_and_undo_cannot_change_them():
    evenings = (against_robo(seed=seed) for seed in range(50))
    evening, reply = next(
        (each, reply) for each in evenings if (reply := each.read("421")).table.cup.dice != reply.table.standing.claim
    )
    dice = evening.table.cup.dice
    assert in_numbers(dice) not in reply.said and "".join(map(str, dice)) not in json.dumps(reply.as_json())
    evening.read("undo")
    evening.read("432")
    assert evening.table.cup.dice == dice
    said = evening.read("I call").said
    assert f"Robo had {in_numbers(dice)}. A bluff" in said and said.endswith("Robo gets two points. Ann rolls.")


def test_a_call_cannot_be_corrected_away_and_the_same_dice_are_then_the_reveal():
    evening = against_robo()
    claim = Move((do.Dice((6, 6, 6)),))
    assert evening.hear(Heard("six six six", claim, 0, 1)).said.endswith("Ann, lift the cup.")
    assert evening.read("no, 665").said == "Too late: it's been called. Ann, lift the cup."
    said = evening.hear(Heard("six six six", claim, 1.5, 2)).said
    assert said.startswith("Six six six. True. Robo gets two points. Robo ")


def test_a_claim_that_it_has_believed_can_still_be_corrected():
    evening = against_robo()
    first = evening.read("421").table
    corrected = evening.read("no, 431")
    assert corrected.said.startswith("Correction. Four three one. Robo ")
    assert (corrected.table.play.claim.over, corrected.table.cup) == ((4, 3, 1), first.cup)


def test_nobody_moves_for_it_or_makes_it_drink():
    evening = against_robo(players=("Ann", "Bob", "Robo"))
    evening.read("421")
    assert evening.read("Robo calls").said.startswith("Robo makes its own moves. Bob")
    assert evening.read("referee, Robo plays for drinks").said == "Robo is a computer, and only plays for points."
    assert evening.read("referee, Robo drinks two").said.startswith("Robo gets two points.")


def test_it_joins_by_voice_but_not_three_man_and_is_never_left_alone():
    evening = Evening(Setup(Plan("three-man", ("Ann", "Robo", "Cat")), House()))
    evening.open()
    declined = "A computer player can't play Three-Man: there's nothing in it to decide."
    assert evening.read("referee, add a computer player").said == declined
    evening.read("referee, switch to Mia")
    assert evening.read("referee, add a computer player").said == "Gizmo joins, after Cat. Ann rolls."
    assert evening.read("referee, switch to three man").said == declined
    evening.read("referee, Robo and Cat are leaving")
    assert evening.read("referee, Ann is leaving").said.startswith("Ann is the last one here.")


def test_under_straights_it_shows_three_two_one_and_makes_a_rule():
    openings = (
        take_turns(open_table("mexican", ("Robo", "Ann"), ["straights"], computers=["Robo"], seed=seed))
        for seed in range(500)
    )
    table, events = next(opening for opening in openings if opening[0].rules)
    assert (
        Narration.of(table, Narrator())
        .tell(events)
        .startswith(f"Robo shows three two one. New rule: {table.rules[0]}.")
    )
    assert table.seats.name(table.standing.turn) == "Ann"


@pytest.mark.parametrize(
    ("game", "claim", "advice"),
    [
        ("mexican", "421", "Believe it. You'd beat it five times in six."),
        ("mexican", "666", "Call. You'd beat it one time in thirty six."),
        ("mia", "43", "Believe it. You'd beat it three times in four."),
    ],
)
def test_the_coach_gives_advice_and_a_reason(game, claim, advice):
    evening = Evening(Setup(Plan(game, ("Ann", "Bob")), House()))
    evening.open()
    assert evening.read("referee, should I call?").said.startswith("Call any claim that")
    evening.read(claim)
    assert evening.read("referee, should I call?").said == advice


def test_the_best_bluffer_is_named_at_the_end():
    evening = against_robo()
    for line in ("666", "it's true", "referee, end the game"):
        evening.read(line)
    said = evening.read("yes").said
    assert said.endswith("Best bluffer: Ann, who fooled the caller once. Lowest score: Ann, on zero.")


def test_a_seed_repeats_a_game_and_a_resume_keeps_the_dice(run_diceref):
    def last_line(*flags, typed):
        return run_diceref("play", "--typed", "--json", *flags, typed=typed).stdout.splitlines()[-1]

    table = ("mexican", "--players", "Ann", "--computer", "Robo", "--seed", "5")
    unbroken = last_line(*table, typed="421\nI call\n")
    last_line(*table, typed="421\n")
    assert last_line("--resume", typed="I call\n") == unbroken and "Robo had" in unbroken


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("mexican --players Ann", "--players Ann,Robo --computer Robo"),
        ("mexican --players Ann,Robo --computer Rob", "Did you mean Robo?"),
        ("mexican --players Ann,Robo --computer Ann --computer Robo", "must be a person"),
        ("three-man --players Ann,Bob,Robo --computer Robo", "Drop --computer, or play mexican or mia."),
    ],
)
def test_wrong_flags_get_the_cure(run_diceref, flags, message):
    result = run_diceref("play", "--typed", *flags.split())
    assert (result.returncode, message in " ".join(result.stderr.split())) == (2, True)
