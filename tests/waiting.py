import time


def wait_for(condition, seconds=60):
    """Generous, so that a busy machine only makes a test slower."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The wait ran out."
        time.sleep(0.02)
    return result
