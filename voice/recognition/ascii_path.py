"""The recognisers pass a path to the system in UTF-8, which Windows reads in its old code page."""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


@contextmanager
def ascii_path(folder: Path) -> Iterator[str]:
    """A path to the folder that has no accent in it, even if the user's name has. It is good only inside the block."""
    if str(folder).isascii():
        yield str(folder)
    else:
        with chdir(folder):
            yield "."
