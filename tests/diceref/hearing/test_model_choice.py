from pathlib import Path

import pytest

from diceref.commands.models import models as list_models
from diceref.hearing import model_choice
from diceref.hearing.model_choice import choose_model
from tests.hub import hub, published, zipped
from voice.errors import VoiceError
from voice.recognition import models
from voice.recognition.backends import Backend

ARCHIVE = zipped({"usual/am/final.mdl": ""})


@pytest.fixture(autouse=True)
def on_the_hub(tmp_path, monkeypatch):
    """No model anywhere but on a local hub, whose files a test may change."""
    monkeypatch.delenv("DICEREF_MODEL", raising=False)
    monkeypatch.setattr(model_choice, "CHECKOUT", tmp_path / "checkout")
    files = {"usual.zip": ARCHIVE}
    with hub(files) as address:
        monkeypatch.setattr(models, "USUAL_MODEL", published(f"{address}/usual.zip", ARCHIVE))
        yield files


def model_in(folder):
    (folder / "am").mkdir(parents=True)
    return folder


def test_the_first_run_downloads_and_the_second_needs_no_network(home, on_the_hub, capsys):
    assert choose_model(None).folder == home / "models" / "usual"
    on_the_hub.clear()
    assert choose_model(None).folder == home / "models" / "usual"
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("Downloading")) == ("", 1)


def test_without_a_download_it_says_so_and_falls_back(on_the_hub, capsys):
    on_the_hub.clear()
    assert choose_model(None).backend is Backend.POCKETSPHINX
    assert "pocketsphinx" in capsys.readouterr().err


def test_the_flag_beats_the_environment_beats_the_checkout_beats_a_download(tmp_path, home, monkeypatch):
    downloaded = model_in(home / "models" / "a")
    assert choose_model(None).folder == downloaded
    dropped = model_in(tmp_path / "checkout" / "models" / "unzipped" / "unzipped")
    (tmp_path / "checkout" / "pyproject.toml").touch()
    assert choose_model(None).folder == dropped
    monkeypatch.setenv("DICEREF_MODEL", str(model_in(tmp_path / "environment")))
    assert choose_model(None).folder == tmp_path / "environment"
    assert choose_model(model_in(tmp_path / "flag")).folder == tmp_path / "flag"
    assert choose_model(Path("pocketsphinx")).backend is Backend.POCKETSPHINX


def test_a_named_model_that_is_missing_is_an_error_and_no_fallback(tmp_path, home, monkeypatch):
    model_in(home / "models" / "a")
    monkeypatch.setenv("DICEREF_MODEL", str(tmp_path / "absent"))
    with pytest.raises(VoiceError, match=r"no model at .*absent"):
        choose_model(None)
    (tmp_path / "model.zip").touch()
    with pytest.raises(VoiceError, match="Unzip it"):
        choose_model(tmp_path / "model.zip")


def test_the_models_command_lists_and_fetches(home, capsys):
    list_models()
    assert "No Vosk model yet" in capsys.readouterr().err
    list_models(fetch=True)
    assert capsys.readouterr().out.splitlines()[0] == f"* {home / 'models' / 'usual'}"
