"""The progress bar of a download."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress
from rich.console import Console

from voice.download import Progress


@contextmanager
def progress_bar(what: str) -> Iterator[Progress]:
    console = Console(stderr=True)
    console.print(f"Downloading {what}.", markup=False, highlight=False)
    columns = progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
