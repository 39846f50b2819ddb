import json

import pytest


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_ask_prints_one_object_for_each_line(run_diceref):
    typed = "referee, who drinks on a seven?\n\nwhat's the score\nhow far is the moon\n"
    seven, empty, score, moon = lines(run_diceref("ask", "--game", "three-man", "--json", typed=typed))
    assert seven.keys() == {"question", "answer", "known"}
    assert seven["known"] and "left" in seven["answer"]
    assert score["answer"] == "There's no game in progress."
    assert not empty["known"] and not moon["known"]


def test_ask_follows_its_flags_and_needs_no_quotes(run_diceref):
    done = run_diceref("ask", "--rule", "straights", "--slang", "does", "432", "beat", "666")
    assert done.stdout == "Yes, a Mexican beats Devil, Devil, Devil.\n"
    assert run_diceref("ask", "--players", "Ann,Bob", "whose turn is it").stdout == "It's Ann's turn.\n"


def test_odds_lists_every_roll(run_diceref):
    rows = lines(run_diceref("odds", "--json", "--rule", "straights"))
    claims = {row["dice"]: row for row in rows if row["game"] == "mexican"}
    assert len(claims) == 56
    assert claims["666"]["beaten"] == pytest.approx(18 / 216)
    assert sum(row.get("rolled", 0) for row in rows if row["game"] == "three-man") == pytest.approx(1)
    assert next(row for row in rows if row.get("streak") == 1)["at_least"] == pytest.approx(7 / 9)


def test_odds_draws_bars_for_one_game(run_diceref):
    drawn = run_diceref("odds", "--game", "three-man").stdout
    assert "█" in drawn and "1 in 72,177,494" in drawn and "Mexican" not in drawn
    assert " 1-1 " in drawn


def test_ask_answers_from_any_game_only_when_none_is_chosen(run_diceref):
    assert run_diceref("ask", "what happens on doubles").stdout.startswith("In Three-Man")
    assert not lines(run_diceref("ask", "--game", "mexican", "--json", "what happens on doubles"))[0]["known"]
