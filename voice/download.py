"""Fetch a file or a zipped folder so that it arrives whole and checked, or not at all."""

import logging
import os
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from voice.errors import VoiceError

CONNECT_SECONDS = 5.0
STALL_SECONDS = 20.0
ATTEMPTS = 3

# Told the bytes so far, and the total if the server gave it.
Progress = Callable[[int, int | None], None]


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    megabytes: int

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


def fetch_file(download: Download, folder: Path, progress: Progress) -> Path:
    with _staged(download, folder, progress) as file:
        # pooch leaves it readable by its owner alone.
        file.chmod(file.parent.stat().st_mode & 0o666)
        return file.replace(folder / download.name)


def fetch_folder(download: Download, folder: Path, progress: Progress) -> Path:
    """Unpack NAME.zip, which holds the folder NAME, in place of any older copy."""
    target = folder / download.name.removesuffix(".zip")
    with _staged(download, folder, progress) as file:
        # The checksum vouches for the archive, and zipfile keeps every path inside the folder that it is given.
        with zipfile.ZipFile(file) as archive:
            archive.extractall(file.parent)
        if target.exists():
            target.rename(file.with_name("replaced"))
        return file.with_name(target.name).rename(target)


@dataclass
class _Counter:
    """The part of tqdm's interface through which pooch reports."""

    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, count: int) -> None:
        self.done += count
        self.progress(min(self.done, self.total or self.done), self.total or None)

    def reset(self) -> None:
        self.done = 0

    close = reset


@contextmanager
def _staged(download: Download, folder: Path, progress: Progress) -> Iterator[Path]:
    """The checked file, in a temporary folder on the same disk, so that one rename puts it in place."""
    import requests

    name = download.name
    # Not one of tempfile's folders: they are private, and on Windows what is moved out of them stays so.
    stage = folder / f".partial-{os.getpid()}"
    try:
        _remove_abandoned(folder)
        stage.mkdir(parents=True)
        yield _retrieve(download, stage, progress)
    except requests.HTTPError as error:
        raise VoiceError(f"The server refused {name} ({error}). Try again later.") from error
    except requests.RequestException as error:
        host = urlsplit(download.url).hostname
        raise VoiceError(f"Cannot reach {host} for {name}, or it was cut off. Check the network.") from error
    except OSError as error:
        raise VoiceError(f"Cannot save {name} in {folder}: {error.strerror}. Make room there.") from error
    except ValueError as error:
        cure = "If the network wants you to sign in, do so and try again"
        raise VoiceError(f"What arrived as {name} fails its checksum, so it was thrown away. {cure}.") from error
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def _remove_abandoned(folder: Path) -> None:
    """What killed downloads left. Another diceref that is still running keeps its own."""
    import psutil

    running = {f".partial-{pid}" for pid in psutil.pids() if pid != os.getpid()}
    for stage in folder.glob(".partial-*"):
        if stage.name not in running:
            shutil.rmtree(stage, ignore_errors=True)


def _retrieve(download: Download, stage: Path, progress: Progress, attempts: int = ATTEMPTS) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel(logging.WARNING)
    counter = _Counter(progress)
    get = pooch.HTTPDownloader(counter, 1 << 16, timeout=(CONNECT_SECONDS, STALL_SECONDS))
    try:
        return Path(pooch.retrieve(download.url, download.sha256, download.name, stage, downloader=get))
    except requests.RequestException:
        # Only one that had begun is tried again. pooch's own retries would hold up every start with no network.
        if attempts == 1 or not (counter.total or counter.done):
            raise
    return _retrieve(download, stage, progress, attempts - 1)
