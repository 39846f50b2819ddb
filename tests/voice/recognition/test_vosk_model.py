import pytest

from voice.errors import VoiceError
from voice.recognition.recogniser import load_recogniser


def copy_with(model, folder, name, damage):
    for path in (path for path in model.rglob("*") if path.is_file()):
        copy = folder / path.relative_to(model)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if copy != folder / name:
            copy.symlink_to(path.resolve())
        elif damage:
            copy.write_bytes(damage(path.read_bytes()))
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
        load_recogniser(folder)
    assert capfd.readouterr() == ("", "")
