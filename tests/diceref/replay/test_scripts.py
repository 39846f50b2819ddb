"""Scripts as tests. Those in tests/games (model-written) are typed, and those in tests/audio are spoken too."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import soundfile

from diceref.commands.replay import replay
from diceref.errors import Failure
from diceref.evening import conversation
from diceref.replay.spoken_script import speak_line

TESTS = Path(__file__).parents[2]
SPOKEN = sorted((TESTS / "audio").glob("*.txt"))
SCRIPT = """game: mexican
players: José, Mary Jane

655 => turn=Mary Jane
I don't buy it
it's true => drinks=Mary Jane:2
"""


def script(tmp_path, contents):
    path = tmp_path / "game.txt"
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return path


@pytest.mark.parametrize("path", [*sorted((TESTS / "games").glob("*.txt")), *SPOKEN], ids=lambda path: path.stem)
def test_typed(path):
    assert "=>" in path.read_text("utf-8")
    replay([path])


@pytest.mark.linux
@pytest.mark.parametrize("path", SPOKEN, ids=lambda path: path.stem)
def test_spoken(path, vosk_model):
    replay([path], spoken=True, model=vosk_model)


@pytest.mark.linux
def test_a_recording_named_after_a_line_is_heard_in_its_place(tmp_path, vosk_model):
    # It says something else, so only the recording can meet the expectation.
    subprocess.run(["flite", "-voice", "slt", "-t", "five four two", "-o", tmp_path / "six-five-five.wav"], check=True)
    replay([script(tmp_path, "players: Ann, Bob\nSix five five! => claim=542")], spoken=True, model=vosk_model)


@pytest.mark.system_voice
def test_a_line_can_be_spoken_in_the_referees_own_voice(tmp_path, vosk_model):
    path = script(tmp_path, "players: Ann, Bob\nsix five four => claim=654")
    replay([path], spoken=True, voice="system", model=vosk_model)


@pytest.mark.linux
def test_each_speaker_has_a_voice_that_is_understood(tmp_path, vosk_model):
    takes = [next(speak_line("six five four", tmp_path, None, speaker)) for speaker in range(6)]
    assert len({take.tobytes() for take in takes}) == len(takes)
    lines = "[Ann] five four two", "[Bob] six four two", "[Cat] six five four => claim=654"
    replay([script(tmp_path, "\n".join(("players: Ann, Bob, Cat", *lines)))], spoken=True, model=vosk_model)


def test_the_game_in_the_readme_goes_as_printed(tmp_path, capsys):
    game = re.search(r"```text\n(.*?)```", (TESTS.parent / "README.md").read_text("utf-8"), re.DOTALL)[1]
    replay([script(tmp_path, "\n".join(re.findall("^> (.*)", game, re.MULTILINE)))], players="Ann,Bob,Cat")
    assert game in capsys.readouterr().out


@pytest.mark.parametrize(
    "contents",
    [
        SCRIPT,
        SCRIPT.encode("utf-8-sig"),
        SCRIPT.encode("cp1252"),
        SCRIPT.replace("\n", "\r\n").encode("utf-16"),
        SCRIPT.encode("utf-16-le"),
        SCRIPT.replace("'", "’").replace("\n", " \t\n  ").replace("game:", "Game :").replace("turn=", "turn = "),
        SCRIPT.replace("é", "e\u0301").replace(", ", " and\u00a0"),
    ],
)
def test_a_script_as_people_save_it(tmp_path, capsys, contents):
    replay([script(tmp_path, contents)])
    assert capsys.readouterr().out.endswith("José 0, Mary Jane 2\n")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("655 => turn=Ann", "expected turn=Ann, but found turn=Bob"),
        ("655 => awaiting=claim", "found awaiting=response"),
        ("655 => claim=none", "found claim=655"),
        ("655 => three_man=Ann", "found three_man=none"),
        ("655 => players=Bob,Ann", "found players=Ann,Bob"),
        ("655 => drinks=Ann:0,Bob:2", "found drinks=Ann:0,Bob:0"),
        ("655 => rules=1", "found rules=0"),
        ("655 => says=Ann", 'found the reply "Six five five. Bob?"'),
        ("655 => silent", "found the reply"),
        ("655 => same", "found a change of turn, awaiting, claim"),
        ("hello => speaks", "found silence"),
        ("655 => trun=Bob", '"trun=Bob" is no expectation. The nearest is "turn="'),
        ("655 => turn=Bob silnt", "found turn=Bob"),
        ("six " * 300, "over 1000 characters"),
    ],
)
def test_the_first_line_that_does_not_hold_is_named(tmp_path, line, message):
    with pytest.raises(Failure, match=f"game.txt, line 3.*{re.escape(message)}"):
        replay([script(tmp_path, f"players: Ann, Bob\n# A comment.\n{line}\n655 => claim=111")])


def test_flags_override_the_headers_and_files_make_one_game(tmp_path, capsys):
    first = script(tmp_path, "players: Ann, Bob\nrules: straights\ncap: 1\n654 => says=Dev\nI call")
    (tmp_path / "more").write_text("665 => drinks=Dev:1")
    replay([first, tmp_path / "more"], players="Cat,Dev", rule=["straights=off"])
    assert capsys.readouterr().out.endswith("Cat 0, Dev 1\n")


@pytest.mark.parametrize("line", ["\x1b[1;32m655\x1b[0m", "655\0"], ids=["colours", "a stray zero"])
def test_what_a_terminal_leaves_in_a_script_is_ignored(tmp_path, capsys, line):
    replay([script(tmp_path, SCRIPT.replace("655", line))])
    assert capsys.readouterr().out.endswith("José 0, Mary Jane 2\n")


def test_an_empty_script_does_not_pass_in_silence(tmp_path, capsys):
    replay([script(tmp_path, "")], players="Ann,Bob")
    assert "game.txt is empty" in capsys.readouterr().err


def test_a_recording_with_no_sound_does_not_pass_in_silence(tmp_path, capsys, vosk_model):
    soundfile.write(tmp_path / "take.wav", [], 16_000)
    replay([tmp_path / "take.wav"], players="Ann,Bob", model=vosk_model)
    assert "take.wav has a header but no sound" in capsys.readouterr().err


def test_a_check_does_not_lapse_on_a_slow_computer(tmp_path, monkeypatch):
    monkeypatch.setattr(conversation, "LAPSE_SECONDS", 0)
    replay([script(tmp_path, "six five four maybe\nyes => claim=654\n")], players="Ann,Bob")


def test_a_huge_script_is_refused(tmp_path):
    with pytest.raises(Failure, match="over 10 MB"):
        replay([script(tmp_path, "655\n" * 2_600_000)], players="Ann,Bob")


TOP = "game: mexican\nplayers: Ann, Bob, Cat\n"
RULE_IS_DUE = f"{TOP}rules: straights\n321 => awaiting=rule\n"


@pytest.mark.parametrize(
    ("contents", "number", "cure"),
    [
        (f"rule: straights\n{TOP}", 1, 'The nearest is "rules:"'),
        (f"{TOP}house_rules = straights", 3, 'The nearest is "rules:"'),
        (f"{TOP}rules straights", 3, '"rules: straights"'),
        (f"{TOP}variant: straights\n654", 3, "is no header"),
        ("game: mexican\nplayer: Ann, Bob", 2, 'The nearest is "players:"'),
        ("gmae: three-man\nplayers: Ann, Bob, Cat", 1, 'The nearest is "game:"'),
        (f"Friday at Ann's\n\n{TOP}", 1, 'above the header on line 3. Move it below, or start it with "#"'),
        (f"{TOP}654\nrules: straights", 4, "goes above the first utterance"),
        (f"{TOP}654\ngame: three-man", 4, "above its first utterance"),
        (f"{TOP}rules: straights\nrules: exact-claims", 4, "Make the two into one"),
        ("players: Ann, Bob => turn=Ann", 1, "takes no expectation"),
        (f"{TOP}seed: soon", 3, '"seed: 7"'),
        *(
            (f"{TOP}six five four {check}", 3, 'comes after "=>"')
            for check in ("-> turn=Ann", "→ silent", "= > same", ">= turn=Ann", "turn=Ann", "-> Ann", "= silent")
        ),
        (f"{TOP}654\nturn=Ann", 4, 'comes after "=>"'),
        (f"{RULE_IS_DUE}no names -> rules=5", 5, 'comes after "=>"'),
        (f"{TOP}654\n=> silent", 4, "on the line of its utterance"),
        (f"{TOP}654 => says=", 3, "needs a value"),
        (f"{TOP}654 => turn=Bob claim:654", 3, 'The nearest is "claim="'),
        (f'{TOP}exactly: referee, "Dev is joining', 3, "not closed"),
        (f"{TOP}exactly: chips, anyone", 3, "it is no move"),
    ],
)
def test_a_script_never_passes_by_being_misread(tmp_path, contents, number, cure):
    with pytest.raises(Failure, match=f"game.txt, line {number}: .*{re.escape(cure)}"):
        replay([script(tmp_path, contents)])


@pytest.mark.parametrize(
    "contents",
    [
        "players: Ann, Bob, Cat # the usual\n654 # Ann's => players=Ann,Bob,Cat claim=654 # so far",
        "players: Sam #1, Sam #2, #blessed\n654 => players=Sam #1,Sam #2,#blessed",
        'players: "Ann, Bob"\n654 => players=Ann,Bob',
        'players: ["Tom and Jerry", "A # b"] # two\n=> turn=Tom and Jerry',
        f"```\n{TOP}654 => turn=Bob, claim=654; drinks=Ann:0, Bob:0, speaks and awaiting=response\n```",
        f"{TOP}game on\nBob: more chips\nwaiter: last orders\n654 ==> claim=654",
        f"{TOP}referee: what is the score\n654 => claim=654",
        f"{TOP}> six five four\n=> claim=654",
        f"{RULE_IS_DUE}undo # oops => rules=0 awaiting=claim",
    ],
)
def test_what_is_not_a_mistake(tmp_path, contents):
    replay([script(tmp_path, contents)])


@pytest.mark.parametrize("rule", ["count: to three first", "swear -> drink", "each turn = a sip", "say # as hash"])
def test_a_rule_may_look_like_a_mistake(tmp_path, capsys, rule):
    replay([script(tmp_path, RULE_IS_DUE + rule)], json=True)
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["state"]["rules"] == [rule]


def test_the_headers_seat_a_computer_player_and_fix_its_dice(tmp_path, capsys):
    def game(header, **flags):
        replay([script(tmp_path, f"{TOP}computer: Bob, Cat\nseed: {header}\nfour two one")], json=True, **flags)
        return json.loads(capsys.readouterr().out.splitlines()[-1])["said"]

    games = [game(seed) for seed in range(4)]
    assert len(set(games)) > 1
    assert [game(0, seed=seed) for seed in range(4)] == games
