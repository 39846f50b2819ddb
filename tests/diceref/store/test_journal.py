import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from benchmarks.kills import kill_and_resume
from diceref.config.home import evenings_file
from diceref.evening.evening import Evening, View
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.reply import Manners
from diceref.evening.setup import Setup
from diceref.store import codec, database, entries
from diceref.store.database import Database


def saved():
    """What was heard in each evening, in the order of their numbers."""
    file = Database(evenings_file())
    numbers = sorted(heading.number for heading in file.headings())
    return [[entry.heard for entry in file.load(number).history.entries] for number in numbers]


def test_looking_creates_nothing(journal, home):
    first = journal()
    assert (first.acquaintances(), first.last_table(), first.unfinished(None)) == ((), None, None)
    assert not home.exists()


def test_each_change_is_saved_before_the_next_view_sees_it(play):
    class Witness(View):
        def show(self, reply):
            seen.append(saved())

    evening, seen = play(), []
    evening.views.append(Witness())
    for line in ("631", "pass the crisps", "655", "undo"):
        evening.read(line)
    assert seen == [[["631"]], [["631"]], [["631", "655"]], [["631"]]]


def test_a_resumed_evening_can_be_corrected_and_undone(play):
    play("631", "I believe you, 653")
    assert play("no, 654", resume=True).conversation.table.standing.claim == (6, 5, 4)
    play("undo", "undo", "655", resume=True)
    assert saved() == [["631", "655"]]


def test_manners_are_kept_though_they_are_no_move(play, journal):
    play("631", "referee, speak slang", "referee, remind us of water")
    assert journal().unfinished(None)[1] == Manners(slang=True, water_minutes=30)


@pytest.mark.parametrize(
    ("lines", "offered"),
    [((), True), (("631",), True), (("631", "undo"), True), (("631", "referee, end the game", "yes"), False)],
)
def test_only_an_evening_that_was_not_ended_is_unfinished(play, journal, lines, offered):
    play(*lines)
    assert bool(journal().unfinished(None)) is offered


def test_a_new_evening_can_wait_for_a_move_before_it_takes_the_last_ones_place(play, journal):
    play("631")
    (book := journal()).wait_for_a_move()
    evening = Evening(Setup(Plan("mia", ("Dev", "Eve")), House()), [book])
    evening.open()
    assert journal().unfinished(None)[0].table.game == "mexican"
    evening.read("six four")
    assert journal().unfinished(None)[0].table.game == "mia"


def test_an_old_evening_is_unfinished_only_on_request(play, journal, monkeypatch):
    play("631")
    later = time.time() + 5 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert [bool(journal().unfinished(hours)) for hours in (4, 6, None)] == [False, True, True]


def test_the_most_recent_players_are_remembered_first(play, journal):
    play(game="three-man", players=("ANN", *(f"Player {number}" for number in range(29))))
    play("referee, Bob is leaving")
    assert journal().last_table().seats.names == ("Ann", "Cat")
    assert journal().acquaintances() == ("Ann", "Bob", "Cat", *(f"Player {number}" for number in range(27)))


def test_a_move_in_a_long_evening_touches_only_itself(play, monkeypatch):
    play(*["referee, Bob drinks one"] * 50)
    work = []
    monkeypatch.setattr(entries, "decode", lambda text: work.append("decode") or codec.decode(text))
    monkeypatch.setattr(database, "encode", lambda value: work.append(type(value).__name__) or codec.encode(value))
    play("631", "655", resume=True)
    assert (work.count("decode"), work.count("Entry")) == (1, 2)


def test_two_copies_that_resume_one_evening_each_keep_their_own(play, warnings):
    play("611", "622")
    one, other = play(resume=True), play(resume=True)
    for evening, line in ((one, "undo"), (other, "644"), (one, "633"), (other, "655")):
        evening.read(line)
    assert saved() == [["611", "633"], ["611", "622", "644", "655"]]
    assert not warnings


def test_copies_that_start_at_one_moment_all_save(play, warnings):
    evenings = [[f"referee, Bob drinks {count}"] * 20 for count in range(1, 5)]
    together = Barrier(len(evenings))

    def start(lines):
        together.wait()
        play(*lines)

    with ThreadPoolExecutor(len(evenings)) as pool:
        list(pool.map(start, evenings))
    assert sorted(saved()) == evenings
    assert not warnings


def test_an_evening_deleted_in_mid_game_is_saved_afresh(play):
    evening = play("631")
    Database(evenings_file()).delete(1)
    play("422")
    evening.read("655")
    assert saved() == [["422"], ["631", "655"]]


@pytest.mark.linux  # Windows lets nobody remove an open file.
def test_a_file_removed_in_mid_game_is_made_again(play):
    evening = play("631")
    evenings_file().unlink()
    evening.read("655")
    assert saved() == [["631", "655"]]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_kill_loses_nothing_that_was_announced(home, seed):
    assert kill_and_resume(home, seed) is not None
