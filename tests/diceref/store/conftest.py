from contextlib import ExitStack
from pathlib import Path

import pytest

from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.store import Journal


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
        evening = Evening(setup, [book])
        evening.open()
        for line in lines:
            assert evening.read(line).said, line
        return evening

    return play


@pytest.fixture
def every_kind():
    """The lines of an evening with every kind of action, event and phase."""
    return (Path(__file__).parent / "every-kind.txt").read_text(encoding="utf-8").splitlines()
