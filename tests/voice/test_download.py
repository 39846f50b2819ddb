import os
import socket
import subprocess
import sys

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
        ({"model.zip": MODEL}, download.ATTEMPTS, "cut off"),
        ({"model.zip": MODEL[:-1] + b"!"}, 0, "checksum"),
        ({"model.zip": bytes(2_000_001)}, 0, "checksum"),
        ({}, 0, "refused model.zip .404"),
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


def test_a_download_that_drops_is_tried_again(tmp_path):
    with hub({"voice": MODEL}, cut_off=2) as address:
        assert fetch_file(published(f"{address}/voice", MODEL), tmp_path, ignore).read_bytes() == MODEL


def test_what_a_killed_download_left_is_removed_and_a_running_one_is_spared(tmp_path):
    program = (
        "import sys, pathlib; from voice.download import Download, fetch_file\n"
        "fetch_file(Download(sys.argv[1], '', 1), pathlib.Path(sys.argv[2]), lambda *_: input('begun\\n'))"
    )
    (tmp_path / ".partial-k3_x9abq").mkdir()
    with hub({"voice": MODEL}) as address:
        voice = published(f"{address}/voice", MODEL)
        command = [sys.executable, "-c", program, voice.url, tmp_path]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            other.stdout.readline()
            fetch_file(voice, tmp_path, ignore)
            assert len(list(tmp_path.glob(".partial-*"))) == 1
            other.kill()
            other.stdout.read()
        fetch_file(voice, tmp_path, ignore)
    assert list(tmp_path.iterdir()) == [tmp_path / "voice"]


def test_what_is_fetched_is_no_more_private_than_any_other_file(tmp_path, monkeypatch):
    (tmp_path / "usual").touch()
    modes, mkdir = set(), os.mkdir
    # Windows turns a folder's mode of 0o700 into an access list, which its contents keep when they are moved.
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.add(mode) or mkdir(path, mode))
    with hub({"model.zip": MODEL}) as address:
        folder = fetch_folder(published(f"{address}/model.zip", MODEL), tmp_path, ignore)
        file = fetch_file(published(f"{address}/model.zip", MODEL), tmp_path, ignore)
    assert modes == {0o777}
    assert file.stat().st_mode == (folder / "am" / "final.mdl").stat().st_mode == (tmp_path / "usual").stat().st_mode
