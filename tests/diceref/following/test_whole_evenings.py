"""What holds over whole evenings, whatever is said in them."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from benchmarks.evenings import Transcript, transcripts
from benchmarks.evenings.scoring import tally
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.reply import Manners, state_of
from diceref.following.follower import MOST_ACCOUNTS
from diceref.replay.script import read_script
from diceref.replay.script_export import export_script
from diceref.store import codec
from engine.events import ComputerMoved
from engine.games import GAMES
from engine.table import open_table
from lexicon.context import Dialect
from tests.random_play import NAMES

each_game = pytest.mark.parametrize("game", GAMES)


@cache
def sample(game):
    return [evening for evening in transcripts("training") if evening.opening.game == game][:2]


@cache
def muddled(game):
    """An evening with lost moves and wrong speakers, so that there is much to put right, and its replies."""
    chance = Random(1)
    evening = sample(game)[0].with_gaps(0.1, chance).mislabelled(0.2, chance)
    referee = evening.referee()
    return referee, [referee.read(row.line) for row in evening.rows]


@each_game
def test_the_weights_fit_the_code_with_one_speaker_in_ten_wrong(game):
    """These evenings were fitted on, so this only shows weights that are stale."""
    count = sum((tally(evening.mislabelled(0.1, Random(0))) for evening in sample(game)), Counter())
    assert count["right"] > 0.7 * count["penalties"] > 4 * count["wrong"]
    assert count["in step"] > 0.85 * count["moves"]


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_plain_moves_with_no_speaker_mean_what_they_say(game, seed):
    chance = Random(seed)
    rules = [rule for rule in GAMES[game].house_rules if chance.random() < 0.3]
    evening = Transcript.played_at_random(game, NAMES, 60, chance, rules)
    referee = evening.referee()
    for row, tables in zip(evening.rows, evening.truth(), strict=True):
        referee.read(row.words)
        assert referee.table == tables[-1]


@each_game
def test_nothing_changes_in_silence(game):
    referee, replies = muddled(game)
    tables = [referee.history.opening, *(reply.table for reply in replies)]
    assert all(reply.said for reply, before in zip(replies, tables, strict=False) if reply.table != before)
    assert any(entry.late for entry in referee.history.entries)
    assert len(referee._follower.accounts) <= MOST_ACCOUNTS + 2


@each_game
def test_a_saved_evening_resumes_and_each_undo_takes_back_one_announcement(game):
    history = muddled(game)[0].history
    saved = History(history.opening, [codec.decode(codec.encode(entry)) for entry in history.entries])
    resumed = Conversation(saved, House(), Manners())
    for back in range(len(history.entries)):
        assert resumed.table == history.table_before(back)
        resumed.read("referee, undo")
    assert resumed.table == history.opening


@each_game
def test_an_export_replays_to_the_same_table(game, tmp_path):
    history = muddled(game)[0].history
    exported, path = export_script(history, Dialect()), tmp_path / "evening.txt"
    path.write_text(exported.text, encoding="utf-8")
    referee = Conversation(History(history.opening), House(clock=lambda: 0), Manners())
    for line in read_script(path).lines:
        words, meaning = line.as_said_in(referee)
        referee.understand(words, meaning) if meaning else referee.read(words)
    assert exported.strays_at is None and state_of(referee.table) == state_of(history.table)


@pytest.mark.parametrize("game", ["mexican", "mia"])
def test_the_computer_never_moves_on_a_guess(game):
    """It answers only a claim whose dice were heard, and what it has answered is never taken back."""
    evening, chance = sample(game)[0], Random(0)
    people = evening.opening.seats.names[:2]
    table = open_table(game, (*people, "Robo"), computers=("Robo",))
    referee = Conversation(History(table), House(clock=lambda: 0), Manners())
    for row in evening.rows * 2:
        referee.read(f"[{chance.choice(people)}] {row.words}")
    entries = referee.history.entries
    answered = [at for at, entry in enumerate(entries) if any(isinstance(each, ComputerMoved) for each in entry.events)]
    assert len(answered) > 3 and not any(entries[at].actions[-1].partial for at in answered)
    revisions = [(at, entry.inserted.entries) for at, entry in enumerate(entries) if entry.late and entry.inserted]
    assert not any(at - count <= each < at for at, count in revisions for each in answered)
