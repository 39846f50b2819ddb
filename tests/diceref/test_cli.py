"""The commands, from outside."""

import codecs
import json
import os
import subprocess
import sys

import pytest
import soundfile

from diceref.commands.demo import RECORDING
from engine.games import GAMES
from lexicon.phrasebook import phrases

TYPED = ("play", "mexican", "--typed", "--players", "Ann, Bob and Cat")


def lines(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_typed_play_prints_the_opening_and_one_object_a_line(run_diceref):
    opening, claim, talk = lines(run_diceref(*TYPED, "--json", typed="six three one\nnice hat\n"))
    assert (opening["heard"], talk["said"]) == ("", "")
    assert claim == {
        "heard": "six three one",
        "speaker": None,
        "said": "Six three one. Bob?",
        "state": {
            "game": "mexican",
            "players": ["Ann", "Bob", "Cat"],
            "turn": "Bob",
            "awaiting": "response",
            "claim": "631",
            "three_man": None,
            "thumb_master": None,
            "rules": [],
            "drinks": {"Ann": 0, "Bob": 0, "Cat": 0},
        },
    }


def test_play_asks_for_what_is_missing_and_offers_to_carry_on(run_diceref):
    first = lines(run_diceref("play", "--typed", "--json", typed="mexican\nAnn, Bob\n655\n"))
    assert [line["state"]["awaiting"] for line in first] == ["setup-game", "setup-players", "claim", "response"]
    second = lines(run_diceref("play", "--typed", "--json", typed="yes\nreferee, end the game\nyes\n665\n"))
    assert [line["state"]["awaiting"] for line in second] == ["setup-offer", "response", "confirm", "nothing"]
    assert "The same players as last time, Ann and Bob" in run_diceref("play", "mexican", "--typed").stdout


def test_running_the_same_command_after_a_crash_does_not_bury_the_evening(run_diceref):
    run_diceref(*TYPED, typed="655\n")
    assert "--resume" in run_diceref(*TYPED).stderr
    assert lines(run_diceref("play", "--typed", "--resume", "--json"))[0]["state"]["claim"] == "655"


def test_flags_override_the_settings(run_diceref, home):
    home.mkdir()
    (home / "settings.toml").write_text(
        'game = "mexican"\nplayers = "Eve, Fay"\nslang = true\ncount = "sips"\n[own_slang]\nboobs = 55\n'
    )
    game = "devil with boobs\nliar\nit's true\n"
    overridden = run_diceref("play", "--typed", "--no-slang", "--count", "points", "--players", "Ann,Bob", typed=game)
    assert "Six five five. Bob?" in overridden.stdout and "Bob gets two points." in overridden.stdout
    usual = run_diceref("play", "--typed", typed=f"no\n{game}")
    assert "Devil, Titty, Titty. Fay?" in usual.stdout and "Fay takes two sips." in usual.stdout


def test_parse_prints_one_line_for_each_whatever_it_holds(run_diceref):
    typed = "655\r\n\r\n" + "six " * 100_000 + "\r\nbullshit"
    for encoding in ("utf-8-sig", "utf-16"):
        parsed = lines(run_diceref("parse", "--json", typed=typed.encode(encoding)))
        assert [line["intent"] for line in parsed] == ["roll", "none", "unclear", "call"]
    assert parsed[0] == {"heard": "655", "intent": "roll", "dice": "655"}


def test_the_intents_are_those_that_programs_rely_on():
    assert {phrase.intent for game in GAMES for phrase in phrases(game)} >= {
        "roll", "believe", "call", "undo", "question", "unclear", "none", "join", "leave", "go-away", "come-back",
        "rename", "respell", "give-turn", "pause", "resume", "end", "switch-game", "switch-house-rule", "rewrite-rule",
        "penalise", "waive", "play-for-points", "count-in", "cap", "remind-of-water", "adjust", "give-up", "crown",
        "sloppy",
    }  # fmt: skip


def test_names_stay_plain_text_in_the_terminal(run_diceref):
    done = run_diceref("play", "mexican", "--typed", "--players", "[red]x,=1+1,\x1b[31mBob\x07", typed="\x1b[2Jhi\n")
    assert "[red]x, =1+1 and [31mBob." in done.stdout
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("play", "mexican", "--players", "Ann"), 2, "Mexican needs at least two players."),
        (("play", "mexican", "--players", "a,b,c,d,e,f,g,h,i"), 2, "Mexican seats eight players at most."),
        (("play", "mexican", "--players", "Ann,ann"), 2, "already a player called ann"),
        (("play", "mexcan"), 2, "Did you mean mexican?"),
        ((*TYPED, "--rule", "straigts"), 2, 'There is no house rule "straigts". Did you mean straights?'),
        ((*TYPED, "--rule", "straights=maybe"), 2, "Use straights=on or straights=off."),
        ((*TYPED, "--points", "Kat"), 2, "Did you mean Cat?"),
        ((*TYPED, "--cap", "-1"), 2, "A cap must be from 1 to 99"),
        (("play", "--typed", "--resume"), 1, "There is no unfinished evening to resume."),
        (("replay", "absent.txt"), 1, "Cannot read absent.txt"),
        (("replay", RECORDING), 2, "--players Ann,Bob,Cat"),
        (("hear", "absent.wav"), 1, "Cannot read absent.wav"),
        (("hear", RECORDING, "--model", "absent"), 1, "absent"),
    ],
)
def test_bad_input_gets_one_clear_message(run_diceref, arguments, status, message):
    done = run_diceref(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert message in done.stderr


@pytest.mark.parametrize("arguments", [("--help",), ("parse", "655"), TYPED, ("ask", "what is a Schmitty")])
def test_text_commands_load_no_audio_library(run_diceref, arguments):
    done = run_diceref(*arguments, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "typer" in imported
    assert not imported & {"numpy", "vosk", "pocketsphinx", "sounddevice", "soundfile", "pyttsx3", "uvicorn"}


@pytest.mark.parametrize(
    "fallback", [False, pytest.param(True, marks=pytest.mark.pocketsphinx)], ids=["vosk", "pocketsphinx"]
)
def test_the_demo_is_the_worked_example(run_diceref, vosk_model, fallback, home):
    home.mkdir()
    (home / "settings.toml").write_text('speaker = "one that is not there"')
    done = run_diceref("demo", "--model", "pocketsphinx" if fallback else vosk_model)
    assert done.stdout.endswith("Ann 2, Bob 0, Cat 4\n")
    assert "That was a call." in done.stdout
    assert "Again?" not in done.stdout


@pytest.mark.parametrize("learns", [True, False])
def test_replay_says_when_and_who_unless_voices_are_off(run_diceref, vosk_model, learns):
    flags = ["--game", "mexican", "--players", "Ann,Bob,Cat", "--model", vosk_model, "--json"]
    _, *heard = lines(run_diceref("replay", RECORDING, *flags, *["--no-learn-voices"] * (not learns)))
    assert 0.4 < heard[0]["start"] < heard[0]["end"] < heard[1]["start"]
    assert {each["speaker"] for each in heard} == ({None, "Ann", "Bob", "Cat"} if learns else {None})


def test_hear_gives_times_and_at_least_one_line_a_file(run_diceref, vosk_model, tmp_path):
    silence = tmp_path / "silence.wav"
    soundfile.write(silence, [0.0] * 16_000, 16_000)
    nothing, first, *_ = lines(run_diceref("hear", silence, RECORDING, "--model", vosk_model, "--json"))
    assert (nothing["source"], nothing["intent"]) == (str(silence), "none")
    assert (first["source"], first["intent"], first["dice"]) == (str(RECORDING), "roll", "631")
    assert 0.4 < first["start"] < first["end"] < 3.5


def started(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "diceref", *arguments], **pipes)


def test_a_closed_pipe_ends_quietly():
    with started("parse") as parser:
        parser.stdout.close()
        parser.stdin.write(b"655\n")
        parser.stdin.close()
        assert (parser.stderr.read(), parser.wait()) == (b"", 1)


@pytest.mark.parametrize(
    ("first", "encoding"),
    [
        *[(first, "utf-8") for first in ("", "?", "6.5.4", "21!", "é")],
        *[("?", encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
    ],
)
def test_a_short_first_line_is_answered_at_once_and_spoils_nothing(first, encoding):
    encode = codecs.getincrementalencoder(encoding)().encode
    with started("parse", "--json") as parser:
        for line in (first, "six five four", "Zoë and Łukasz"):
            parser.stdin.write(encode(f"{line}\n"))
            parser.stdin.flush()
            assert json.loads(parser.stdout.readline())["heard"] == line


def test_a_byte_that_is_not_utf_8_spoils_only_its_own_letter(run_diceref):
    done = run_diceref("parse", "--json", typed=b"Zo\xeb\n655\n" + "Zoë".encode())
    assert [line["heard"] for line in lines(done)] == ["Zo\ufffd", "655", "Zoë"]
    assert done.stderr.count("Save the input as UTF-8") == 1


def test_redirected_output_is_utf_8_whatever_the_system_prefers(run_diceref):
    narrow = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "Łukasz" in run_diceref("play", "mexican", "--typed", typed="Łukasz, Zoë\n", env=narrow).stdout


def test_a_library_loads_while_a_line_is_awaited():
    program = (
        "import os, queue, threading; from diceref.config.text_files import typed_lines\n"
        "typed = queue.Queue()\n"
        "threading.Thread(target=lambda: [typed.put(line) for line in typed_lines()], daemon=True).start()\n"
        "typed.get(); import numpy; assert os.read(0, 1) == b''"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"655\n")
        assert process.wait(120) == 0
