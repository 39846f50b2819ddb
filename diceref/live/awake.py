"""Nobody touches the laptop during a game, so left alone it would go to sleep."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

ANSWER_SECONDS = 2.0


@contextmanager
def kept_awake() -> Iterator[threading.Event]:
    """Keeps the display on too, since the table reads it. The event is set if the system agrees."""
    agreed, done = threading.Event(), threading.Event()

    def hold() -> None:
        from wakepy import keep

        # A request that cannot be withdrawn ends with the process.
        with suppress(RuntimeError), keep.presenting(on_fail="pass") as mode:
            if mode.active:
                agreed.set()
            done.wait()

    # When Windows refuses, wakepy leaves a thread waiting. Started from a daemon, that one cannot hold up the exit.
    holder = threading.Thread(target=hold, name="awake", daemon=True)
    holder.start()
    try:
        yield agreed
    finally:
        done.set()
        holder.join(ANSWER_SECONDS)
