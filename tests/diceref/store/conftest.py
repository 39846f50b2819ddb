from contextlib import ExitStack
from pathlib import Path

import pytest

from diceref.conversation import House
from diceref.setup import Plan, Setup
from diceref.store import Journal
from diceref.venue import Venue


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def journal(warnings):
    """Opens a journal, as another start of diceref would. The earlier ones stay open, as if killed or still running."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Journal(warnings.append))


@pytest.fixture
def play(journal):
    def play(*lines, game="mexican", players=("Ann", "Bob", "Cat"), resume=False, **plan):
        book = journal()
        unfinished = book.unfinished(None) if resume else None
        setup = Setup(
            Plan(game, players, unfinished=unfinished, resume=resume, **plan), House(acquaintances=book.acquaintances())
        )
        venue = Venue(setup, [book])
        venue.open()
        for line in lines:
            assert venue.read(line).said, line
        return venue

    return play


@pytest.fixture
def every_kind():
    """The lines of an evening with every kind of action, event and phase."""
    return (Path(__file__).parent / "every-kind.txt").read_text(encoding="utf-8").splitlines()
