"""Fetch a file or a zipped folder so that it arrives whole and checked, or not at all."""

import hashlib
import queue
import tempfile
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from voice.errors import VoiceError

if TYPE_CHECKING:
    import requests

CONNECT_SECONDS = 5.0
STALL_SECONDS = 20.0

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
        return file.replace(folder / download.name)


def fetch_folder(download: Download, folder: Path, progress: Progress) -> Path:
    """Unpack NAME.zip, which holds the folder NAME, in place of any older copy."""
    target = folder / download.name.removesuffix(".zip")
    with _staged(download, folder, progress) as file:
        _unpack(file, target.name)
        if target.exists():
            target.rename(file.with_name("replaced"))
        return file.with_name(target.name).rename(target)


@contextmanager
def _staged(download: Download, folder: Path, progress: Progress) -> Iterator[Path]:
    """The checked file, in a passing folder on the same disk, so that one rename puts it in place."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as stage:
            file, digest = Path(stage, download.name), hashlib.sha256()
            with file.open("wb") as saved:
                for chunk in _chunks(download, progress):
                    saved.write(chunk)
                    digest.update(chunk)
            if digest.hexdigest() != download.sha256:
                raise _not_as_expected(download)
            yield file
    except OSError as error:
        raise VoiceError(f"Cannot save {download.name} in {folder}: {error.strerror}. Make room there.") from error


def _chunks(download: Download, progress: Progress) -> Iterator[bytes]:
    with _connect(download) as response:
        if not response.ok:
            raise VoiceError(f"The server refused {download.url} (HTTP {response.status_code}). Try again later.")
        length = response.headers.get("Content-Length", "")
        done, total = 0, int(length) if length.isdecimal() else None
        try:
            for chunk in response.iter_content(1 << 16):
                done += len(chunk)
                if done > 2e6 * download.megabytes:
                    raise _not_as_expected(download)
                progress(done, total)
                yield chunk
        except OSError as error:
            raise VoiceError(f"The download of {download.name} was cut off. Try again.") from error


def _connect(download: Download) -> "requests.Response":
    """Ask in a thread, because a socket's timeout does not cover looking up the name."""
    import requests

    answers: queue.SimpleQueue[requests.Response | None] = queue.SimpleQueue()

    def ask() -> None:
        try:
            answers.put(requests.get(download.url, stream=True, timeout=(CONNECT_SECONDS, STALL_SECONDS)))
        except OSError:
            answers.put(None)

    threading.Thread(target=ask, daemon=True).start()
    try:
        response = answers.get(timeout=CONNECT_SECONDS)
    except queue.Empty:
        response = None
    if response is None:
        raise VoiceError(f"Cannot reach {urlsplit(download.url).hostname} for {download.name}. Check the network.")
    return response


def _unpack(file: Path, top: str) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            # Read as Windows would, where either slash separates.
            paths = [PureWindowsPath(name).parts for name in archive.namelist()]
            if not paths or any(parts[:1] != (top,) or ".." in parts for parts in paths):
                raise VoiceError(f"{file.name} holds files outside its own folder, so it was thrown away.")
            archive.extractall(file.parent)
    except zipfile.BadZipFile as error:
        raise VoiceError(f"{file.name} is not a sound zip archive, so it was thrown away.") from error


def _not_as_expected(download: Download) -> VoiceError:
    return VoiceError(
        f"What arrived as {download.name} fails its checksum, so it was thrown away. "
        "If the network wants you to sign in, do so and try again."
    )
