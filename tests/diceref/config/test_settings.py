import re
from pathlib import Path

import pytest

from diceref.config.settings import Settings, load_settings
from diceref.errors import Failure

TEXT = 'players = ["José", "O\'Neil"]\nhouse_rules = ["straights"]\n[own_slang]\nboobs = "55"\n'
READ = Settings(players=("José", "O'Neil"), house_rules=frozenset({"straights"}), own_slang=(("boobs", (5, 5)),))


@pytest.fixture
def saved(home):
    def save(contents):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return load_settings()

    return save


def test_no_file_means_the_traditional_rules():
    assert load_settings() == Settings()


def test_the_example_in_the_manual_sets_everything(saved):
    manual = (Path(__file__).parents[3] / "docs" / "reference" / "settings.md").read_text("utf-8")
    settings = saved(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert [key for key, usual in vars(Settings()).items() if getattr(settings, key) == usual] == []


def test_version_1_opens_whole(saved):
    """Every later release must read this file as it is."""
    assert saved(Path(__file__).with_name("settings-1.toml").read_bytes()) == Settings(
        "three-man", ("Ann", "Bob", "Cat"), frozenset({"retaliation"}), "sips", 6, ("Cat",), 30, True, "umpire",
        (("boobs", (5, 5)), ("the beast", (6, 6, 6))), "USB", "JBL", "john", Path("/models/vosk"),
    )  # fmt: skip


@pytest.mark.parametrize(
    "contents",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode("utf-16-be"),
        TEXT.encode("cp1252"),
        re.sub(r'"(.*?)"', r"“\1”", TEXT),
        TEXT.replace(" = ", "\u00a0 =\t").replace("José", " José "),
        TEXT.replace('["José", "O\'Neil"]', '"José and O\'Neil"').replace("house_rules", "House-Rules"),
        TEXT.replace('"55"', "[5, 5]"),
        f'```toml\nversion = "1"\ncap = "0"\ncount = ""\n{TEXT}```',
    ],
)
def test_a_file_as_people_save_it(saved, contents):
    assert saved(contents) == READ


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ('palyers = "Ann"', 'no setting "palyers". Did you mean "players"?'),
        ('house_rules = ["straits"]', '"house_rules": There is no house rule "straits". Did you mean straights?'),
        ('cap = "six"', '"cap": It should look like 6, a number.'),
        ("cap = true", '"cap": It should look like 6, a number.'),
        ('[own_slang]\nboobs = "57"', '"boobs" must stand for one to three dice'),
        ('[own_slang]\ndevil = "5"', '"devil" already names dice'),
        ("[own_slang]\ncap = 6", '"cap" is a setting, so move it above [own_slang]'),
        ("game = mexican", "is not valid TOML: Invalid value (at line 1"),
        (r'model = "C:\Users\ann\vosk"', r"single quotes: model = 'C:\Users\ann\vosk'"),
        pytest.param("players = " + "[" * 5000, "nested too deeply", id="brackets"),
        pytest.param("cap = " + "9" * 5000, "a number that is far too long", id="digits"),
        pytest.param("version = 0x" + "f" * 5000, "this diceref reads version 1", id="hexadecimal"),
        ("version = 2", "has version 2, and this diceref reads version 1"),
    ],
)
def test_a_mistake_is_named_with_its_cure(saved, contents, message):
    with pytest.raises(Failure, match=re.escape(message)):
        saved(contents)


def test_a_key_of_endless_dots_is_refused(saved):
    """Newer Pythons refuse it as they read it."""
    with pytest.raises(Failure, match=r"one to three dice|nested too deeply"):
        saved("[own_slang]\nboobs" + ".a" * 1500 + " = 5")


@pytest.mark.parametrize("written", [r'"C:\temp\new"', r'"C:\\temp\\new"', r"'C:\temp\new'"])
def test_a_windows_path_keeps_its_backslashes(saved, written):
    assert saved(f"model = {written}").model == Path(r"C:\temp\new")


def test_an_unknown_users_folder_is_only_a_missing_model(saved, run_diceref, monkeypatch):
    monkeypatch.delenv("DICEREF_MODEL", raising=False)
    saved('model = "~nobody-here/vosk"')
    done = run_diceref("hear", Path(__file__).parents[3] / "diceref" / "data" / "demo.opus")
    assert done.returncode == 1 and re.search(r"no model at .*nobody-here", done.stderr)


@pytest.mark.parametrize(("flags", "typed"), [(["--players", "Ann,Bob,Cat"], ""), ([], "Ann, Bob, Cat\n")])
def test_points_for_a_misspelt_name_get_a_warning(saved, run_diceref, flags, typed):
    saved('points = ["Kat", "bob"]')
    done = run_diceref("play", "mexican", "--typed", *flags, typed=f"{typed}654\n")
    assert done.returncode == 0 and "Six five four" in done.stdout
    assert done.stderr == '"Kat" is to play for points, but nobody here has that name. Did you mean Cat?\n'
