"""Load a Vosk model safely, through a view of its folder in which some files are ours."""

import shutil
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import vosk

from voice.errors import VoiceError
from voice.recognition.ascii_path import ascii_path
from voice.recognition.openfst import Vocabulary, read_vocabulary

NEEDED = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/HCLr.fst",
    "graph/Gr.fst",
    "graph/disambig_tid.int",
    "graph/phones/word_boundary.int",
)
# Kaldi adds random noise, so one sound could be heard two ways. The cleaning adds a hiss that is always the same.
NO_DITHER = "--dither=0"
TRIAL = """
import vosk
recogniser = vosk.KaldiRecognizer(vosk.Model("."), 16000)
recogniser.AcceptWaveform(bytes(range(256)) * 64)
recogniser.FinalResult()
"""


def check_model(folder: Path) -> Vocabulary:
    """The model's words, once it has been seen to work. Vosk dies on a damaged one, so a child process tries it."""
    cure = "Delete the folder and run `diceref models --fetch`, or name another with --model."
    if (folder / "graph/HCLG.fst").is_file():
        raise VoiceError(f"The model in {folder} cannot take a grammar. Use a small model, or one named lgraph.")
    for name in NEEDED:
        if not (folder / name).is_file() or not (folder / name).stat().st_size:
            raise VoiceError(f"The model in {folder} lacks {name}. {cure}")
    try:
        command, quiet = [sys.executable, "-c", TRIAL], subprocess.DEVNULL
        with (
            _view(folder, {}) as view,
            subprocess.Popen(command, cwd=view, stdin=quiet, stdout=quiet, stderr=quiet) as trial,
        ):
            vocabulary = read_vocabulary(folder / "graph/Gr.fst")
        if not trial.returncode:
            return vocabulary
    except (ValueError, LookupError, MemoryError, OverflowError, struct.error):
        pass
    except OSError as error:
        raise VoiceError(f"The model in {folder} cannot be read: {error.strerror}. {cure}") from error
    raise VoiceError(f"The model in {folder} is damaged. {cure}")


def load_model(folder: Path, options: str, files: Mapping[str, bytes]) -> vosk.Model:
    """Load the model with more options for its decoder, and these files in place of its own."""
    vosk.SetLogLevel(-2)
    try:
        settings = {
            name: b"\n".join([(folder / name).read_bytes(), *more.encode().split(), b""])
            for name, more in (("conf/model.conf", options), ("conf/mfcc.conf", NO_DITHER))
        }
        with _view(folder, {**files, **settings}) as view, ascii_path(view) as path:
            return vosk.Model(path)
    except Exception as error:  # Vosk raises nothing narrower.
        raise VoiceError(
            f"The model in {folder} cannot be loaded. Check that it is there and the disk has room."
        ) from error


@contextmanager
def _view(folder: Path, files: Mapping[str, bytes]) -> Iterator[Path]:
    # A rescoring model would undo the grammar, so only these parts are taken.
    originals = (path for part in ("am", "conf", "graph", "ivector") for path in (folder / part).rglob("*"))
    with _scratch() as view:
        for name in {path.relative_to(folder).as_posix() for path in originals if path.is_file()} | files.keys():
            Path(view, name).parent.mkdir(parents=True, exist_ok=True)
            if name in files:
                Path(view, name).write_bytes(files[name])
            else:
                _link(Path(view, name), (folder / name).resolve())
        yield Path(view)


def _link(link: Path, original: Path) -> None:
    """Windows keeps symbolic links for administrators, and a hard link cannot reach another drive."""
    for make in (link.symlink_to, link.hardlink_to):
        with suppress(OSError):
            return make(original)
    return link.hardlink_to(Path(_lasting_copy(original).name, original.name))


@cache
def _lasting_copy(original: Path) -> "tempfile.TemporaryDirectory[str]":
    """A folder with a copy in it, on the drive where views are made. It goes when the process ends."""
    folder = _scratch()
    shutil.copyfile(original, Path(folder.name, original.name))
    return folder


def _scratch() -> "tempfile.TemporaryDirectory[str]":
    # Windows cannot delete a file while a virus scanner has it open.
    return tempfile.TemporaryDirectory(prefix="diceref-", ignore_cleanup_errors=True)
