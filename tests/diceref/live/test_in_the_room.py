"""Live play in real time, with the real recogniser, voice and PortAudio."""

import json
import subprocess
import time

import psutil
import pytest

from tests.room import DICEREF, TAPE_RATE, virtual_room
from tests.waiting import wait_for

pytestmark = [pytest.mark.room, pytest.mark.usefixtures("vosk_model")]

TABLE = "--game", "mexican", "--players", "Ann,Bob,Cat", "--json"


@pytest.fixture
def room(tmp_path):
    with virtual_room(tmp_path) as room:
        yield room


def start_game(room, *flags):
    game = room.diceref("play", *TABLE, *flags)
    wait_for(lambda: game.output or game.process.poll() is not None)
    assert game.output, game.errors
    return game


def wait_for_claim(game, claim):
    wait_for(lambda: game.replies()[-1]["state"]["claim"] == claim)


def repeat_until_claimed(room, game, words, claim):
    def is_heard():
        room.say(words)
        time.sleep(2)
        return game.replies()[-1]["state"]["claim"] == claim

    wait_for(is_heard)


def test_a_whole_game_with_echo_is_refereed_aloud(tmp_path):
    moves = ["six three one", "devil with a pair of tits", "bullshit", "it's true"]
    with virtual_room(tmp_path, "--echo") as room:
        with room.reply_aloud():
            game = start_game(room)
        for move in moves:
            with room.reply_aloud():
                room.say(move)
        with room.reply_aloud():
            room.say("referee, end the game")
        with room.reply_aloud():
            room.say("yes")
        assert game.exit_status() == 0
    states = [reply["state"] for reply in game.replies()]
    assert [state["claim"] for state in states[:3]] == [None, "631", "655"]
    assert len(states) == 1 + len(moves) + 2
    assert states[-1]["drinks"] == {"Ann": 0, "Bob": 0, "Cat": 2}


def test_with_a_headset_a_move_cuts_a_long_answer_short_and_is_recorded(room, tmp_path):
    game = start_game(room, "--record", tmp_path / "night.wav")
    game.type("referee, how do you play")
    wait_for(lambda: len(game.replies()) == 2)
    mark = len(room.loudspeaker())
    # It takes four seconds of speech to be sure that there is no echo.
    wait_for(lambda: len(room.loudspeaker()) > mark + 5 * TAPE_RATE)
    assert room.loudspeaker()[-TAPE_RATE:].any()
    room.say("six five four")
    wait_for_claim(game, "654")
    mark = len(room.loudspeaker())
    room.wait_for_quiet()
    # Left to finish, the answer would take four seconds more, and the read-back two.
    assert room.loudspeaker()[mark:].nonzero()[0].max(initial=0) < 4.5 * TAPE_RATE

    game.process.kill()
    replayed = subprocess.run([DICEREF, "replay", tmp_path / "night.wav", *TABLE], capture_output=True, check=True)
    assert json.loads(replayed.stdout.splitlines()[-1])["state"]["claim"] == "654"


def test_the_game_outlives_each_fault_and_the_devices_come_back(room):
    game = start_game(room, "--mic", "DEF", "--speaker", "default")
    game.wait_for_news("only silence")

    room.unplug_microphone()
    game.wait_for_news("microphone has stopped")
    game.type("four three one")
    wait_for_claim(game, "431")
    room.plug_in_microphone()
    game.wait_for_news("microphone is back")

    plug_in = room.unplug_loudspeaker()
    game.wait_for_news("no working loudspeaker")
    # The referee may have been in mid-sentence, and does not listen until that would have ended.
    repeat_until_claimed(room, game, "five four two", "542")
    room.run(*plug_in)
    game.wait_for_news("loudspeaker is back")

    game.errors.clear()
    room.run("pactl", "suspend-sink", "room", "1")
    game.wait_for_news("microphone has stopped")
    game.type("six two one")
    wait_for_claim(game, "621")
    with room.reply_aloud():
        room.run("pactl", "suspend-sink", "room", "0")
        game.wait_for_news("microphone is back")
    with room.reply_aloud():
        room.say("six five four")
    wait_for_claim(game, "654")
    assert not any("ALSA" in line or "Traceback" in line for line in game.errors)


def test_control_c_is_clean_even_with_the_devices_frozen(room):
    game = start_game(room)
    workers = psutil.Process(game.process.pid).children()
    room.run("pactl", "suspend-sink", "room", "1")
    game.press_control_c()
    assert game.exit_status() == 130
    assert "Traceback" not in "".join(game.errors)
    assert workers
    assert not any(worker.is_running() for worker in workers)


def test_a_microphone_that_is_not_there_is_refused_with_the_cure(room):
    game = room.diceref("play", *TABLE, "--mic", "Snowball")
    assert game.exit_status() == 1
    assert game.errors == ["diceref: No microphone is called 'Snowball'. Give part of one of these names: default.\n"]

    room.unplug_microphone()
    game = room.diceref("play", *TABLE)
    assert game.exit_status() == 1
    (complaint,) = game.errors
    assert complaint.endswith("Plug one in, or play with --typed.\n")


def test_the_doctor_passes_a_working_room_and_names_what_is_missing(room):
    with room.reply_aloud():
        doctor = room.diceref("doctor")
    doctor.wait_for_news("six five four")
    room.say("six five four")
    assert doctor.exit_status() == 0, doctor.output
    assert doctor.output[-1].split()[:3] == ["ok", "test", "claim"]

    room.unplug_microphone()
    doctor = room.diceref("doctor", "--speaker", "television")
    assert doctor.exit_status() == 1
    assert [line.split()[1] for line in doctor.output if line.startswith("FAILED")] == ["loudspeaker", "microphone"]


def test_a_voice_is_previewed_aloud(room):
    with room.reply_aloud():
        preview = room.diceref("voices", "system")
    assert preview.exit_status() == 0
