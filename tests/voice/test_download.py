import socket

import pytest

from tests.hub import hub, published, zipped
from voice import download
from voice.download import fetch_file, fetch_folder
from voice.errors import VoiceError

MODEL = zipped({"model/am/final.mdl": "acoustics" * 20_000})


def ignore(done, total):
    pass


def test_a_folder_arrives_whole_with_progress_and_replaces_the_old_one(tmp_path):
    (tmp_path / "model").mkdir()
    (tmp_path / "model" / "damaged").touch()
    told = []
    with hub({"model.zip": MODEL}) as address:
        folder = fetch_folder(published(f"{address}/model.zip", MODEL), tmp_path, lambda *news: told.append(news))
    assert sorted(tmp_path.rglob("*")) == [folder, folder / "am", folder / "am" / "final.mdl"]
    assert (folder / "am" / "final.mdl").read_text() == "acoustics" * 20_000
    assert told[0][0] < len(MODEL)
    assert told[-1] == (len(MODEL), len(MODEL))


@pytest.mark.parametrize(
    ("files", "cut_off", "complaint"),
    [
        ({"model.zip": MODEL}, True, "cut off"),
        ({"model.zip": MODEL[:-1] + b"!"}, False, "checksum"),
        ({"model.zip": bytes(2_000_001)}, False, "checksum"),
        ({}, False, "refused model.zip .404"),
    ],
)
def test_a_failed_download_leaves_what_was_there_and_nothing_else(tmp_path, files, cut_off, complaint):
    (tmp_path / "model").mkdir()
    with hub(files, cut_off) as address, pytest.raises(VoiceError, match=complaint):
        fetch_folder(published(f"{address}/model.zip", MODEL), tmp_path, ignore)
    assert list(tmp_path.rglob("*")) == [tmp_path / "model"]


@pytest.mark.parametrize("name", ["../out", "model/../../out", "model\\..\\..\\out", "{tmp}/out", "other/out"])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    archive = zipped({"model/am/final.mdl": "", name.format(tmp=tmp_path): "escaped"})
    with hub({"model.zip": archive}) as address:
        fetch_folder(published(f"{address}/model.zip", archive), tmp_path / "models", ignore)
    assert list(tmp_path.glob("*")) == [tmp_path / "models"]
    assert list(tmp_path.glob("models/*")) == [tmp_path / "models" / "model"]


def test_an_interrupted_download_leaves_nothing(tmp_path):
    def press_control_c(done, total):
        raise KeyboardInterrupt

    with hub({"voice": MODEL}) as address, pytest.raises(KeyboardInterrupt):
        fetch_file(published(f"{address}/voice", MODEL), tmp_path, press_control_c)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("accepts", [False, True], ids=["refuses", "never answers"])
def test_a_hub_out_of_reach_is_given_up(tmp_path, monkeypatch, accepts):
    monkeypatch.setattr(download, "STALL_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if accepts:
            port.listen()
        with pytest.raises(VoiceError, match="Cannot reach"):
            fetch_file(published(f"http://127.0.0.1:{port.getsockname()[1]}/voice", b""), tmp_path, ignore)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with hub({"voice": b""}) as address, pytest.raises(VoiceError, match=r"Cannot save voice in .*file"):
        fetch_file(published(f"{address}/voice", b""), tmp_path / "file" / "voices", ignore)
