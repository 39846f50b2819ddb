import errno
import os
import shutil
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import vosk

from voice.errors import VoiceError
from voice.recognition.vosk_model import check_model, load_model


def copy_with(model, folder, name, damage):
    shutil.copytree(model, folder)
    (folder / name).unlink()
    if damage:
        (folder / name).write_bytes(damage((model / name).read_bytes()))
    return folder


def halved(content):
    return content[: len(content) // 2]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("graph/HCLr.fst", halved),
        ("graph/Gr.fst", halved),
        ("graph/Gr.fst", lambda content: b"<html>Not found</html>"),
        ("am/final.mdl", halved),
        ("ivector/final.ie", None),
        ("conf/model.conf", lambda content: b"--nonsense"),
        ("graph/phones/word_boundary.int", halved),
        ("graph/disambig_tid.int", None),
    ],
)
def test_a_damaged_model_is_an_error_and_not_a_crash(vosk_model, tmp_path, capfd, name, damage):
    folder = copy_with(vosk_model, tmp_path / "modèle", name, damage)
    with pytest.raises(VoiceError, match=r"modèle.*diceref models --fetch"):
        check_model(folder)
    assert capfd.readouterr() == ("", "")


def refuse(*_, **__):
    raise PermissionError(errno.EACCES, "Access is denied")


@pytest.fixture
def windows(tmp_path, monkeypatch):
    """A user called José, who may not make symbolic links. Gives the folder for temporary files."""
    (temporary := tmp_path / "José").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setattr(os, "symlink", refuse)
    library = vosk._c
    narrow = SimpleNamespace(**{name: getattr(library, name) for name in ("vosk_set_log_level", "vosk_model_free")})
    narrow.vosk_model_new = lambda path: library.vosk_model_new(path.decode("cp1252").encode())
    monkeypatch.setattr(vosk, "_c", narrow)
    return temporary


def test_a_model_loads_under_a_user_name_with_an_accent(vosk_model, windows):
    here = Path.cwd()
    assert "six" in check_model(vosk_model).numbers
    assert load_model(vosk_model, "", {})._handle
    assert Path.cwd() == here


@pytest.mark.parametrize(("other_drive", "copies"), [(False, 0), (True, 1)])
def test_without_symbolic_links_no_change_of_grammar_copies_the_model(
    vosk_model, tmp_path, windows, monkeypatch, other_drive, copies
):
    model, copied, link, copy = shutil.copytree(vosk_model, tmp_path / "model"), [], os.link, shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda *paths: copied.append(copy(*paths).name))
    if other_drive:
        monkeypatch.setattr(os, "link", lambda old, new: (refuse if model in Path(old).parents else link)(old, new))
    for beam in (11, 12):
        load_model(model, f"--beam={beam}", {})
    assert copied.count("final.mdl") == copies
    assert (model / "conf/model.conf").read_bytes() == (vosk_model / "conf/model.conf").read_bytes()


def test_a_view_that_cannot_be_deleted_does_not_end_the_game(vosk_model, windows, monkeypatch):
    with monkeypatch.context() as locked:
        locked.setattr(os, "unlink", refuse)
        assert load_model(vosk_model, "", {})._handle
    assert any(windows.iterdir())
