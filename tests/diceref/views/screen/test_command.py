"""`diceref play --screen`, as a user would run it."""

import os
import re
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from diceref.config.home import evenings_file
from tests.diceref.views.screen.party import LAPTOP, TELEVISION, chromium_only
from tests.room import DICEREF, Running, virtual_room
from tests.waiting import wait_for

PLAY = "play", "mexican", "--players", "Ann,Bob", "--json", "--screen"


def link_of(game):
    game.wait_for_news("The table screen")
    return re.search(r"http://127\.0\.0\.1:\S+", "".join(game.errors))[0]


def test_a_game_with_no_audio_and_no_typing_can_be_reopened_until_its_page_is_closed(visit):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([DICEREF, *PLAY, "--typed"], text=True, **pipes) as process:
        try:
            game = Running(process)
            laptop = visit(link_of(game), LAPTOP)
            laptop.write("Ask or tell", "Bob drinks three")
            expect(laptop["#poured"]).to_contain_text("Bob 3 drinks")
            laptop.view("More")
            laptop.play("End the game", then="End the game?")
            laptop.play("Yes", then="Game over")
            expect(laptop[".totals li"]).to_have_text(["Bob 3 drinks", "Ann 0 drinks"])
            game.wait_for_news("until you close its pages")
            expect(laptop["#notice"]).not_to_contain_text("until you")
            laptop.play("Reopen the evening", then="Ann, roll and claim")
            laptop.view("More")
            laptop.play("End the game", then="End the game?")
            laptop.play("Yes", then="Game over")
            laptop.page.close()
            assert game.exit_status() == 0
        finally:
            process.kill()
    assert game.replies()[-1]["state"]["drinks"] == {"Ann": 0, "Bob": 3}


def test_a_resumed_evening_keeps_its_link_and_a_new_one_does_not(run_diceref):
    def link(*flags, then):
        typed = f"{then}\nreferee, end the game\nyes\n"
        return re.search(r"http://\S+", run_diceref("play", "--typed", "--screen", *flags, typed=typed).stderr)[0]

    first = link("mexican", "--players", "Ann,Bob", then="631")
    assert link("--reopen", then="I believe you").split("/")[-2] == first.split("/")[-2]
    if os.name == "posix":
        assert evenings_file().with_name("screen-link.json").stat().st_mode & 0o077 == 0
    assert link("mexican", "--players", "Ann,Bob", then="631").split("/")[-2] != first.split("/")[-2]


def say_until_heard(room, game, words, awaiting):
    """On a busy computer, a gap in the referee's speech is easily taken for its end."""

    def heard():
        return game.replies()[-1]["state"]["awaiting"] == awaiting

    for _ in range(4):
        room.wait_for_quiet()
        room.say(words)
        with suppress(AssertionError):
            return wait_for(heard, seconds=10)
    raise AssertionError(game.replies())


@pytest.mark.room
@pytest.mark.usefixtures("vosk_model")
@chromium_only
def test_a_table_is_set_up_and_plays_aloud_and_a_tap_answers(visit, tmp_path):
    with virtual_room(tmp_path) as room:
        with room.reply_aloud():
            game = room.diceref("play", "--players", "Ann,Bob", "--json", "--screen")
            television = visit(link_of(game), TELEVISION)
        television.expect_prompt("Which game?")
        # Nobody has spoken, and the room has no noise of its own.
        expect(television["#microphone"]).to_have_text("No sound")
        expect(television["#notice"]).to_contain_text("only silence")
        say_until_heard(room, game, "let's play mexican", awaiting="claim")
        television.expect_prompt("Ann, roll and claim")
        expect(television["#microphone"]).to_have_text("Listening")
        say_until_heard(room, game, "devil with a pair of tits", awaiting="response")
        television.expect_dice("6 5 5")
        television.play("Call", then="Ann, lift the cup")
        game.press_control_c()
        expect(television["#connection"]).to_have_text("The referee has gone home.")
        wait_for(lambda: game.replies()[-1]["said"] == "Bob calls. Ann, lift the cup.")
