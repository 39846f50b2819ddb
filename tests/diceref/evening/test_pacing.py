from diceref.computer.player import apply_all
from diceref.evening.conversation import Conversation
from diceref.evening.history import History
from diceref.evening.house import House
from diceref.evening.pacing import steps_of
from diceref.evening.reply import Manners
from engine.actions import Dice
from engine.events import ComputerMoved
from engine.game import Awaiting
from engine.games.bluffing.moves import Believe, Call, Revealed
from engine.table import open_table


def against(*computers, game="mexican", rules=(), seed=0):
    table = open_table(game, ("Ann", *computers), rules, computers=computers, seed=seed)
    return Conversation(History(table), House(), Manners())


def test_each_computer_move_is_a_step_with_its_own_table_and_words():
    for seed in range(10):
        reply = against("Robo", "Gizmo", seed=seed).read("421")
        first, *rest = steps = steps_of(reply)
        assert (first.said, first.table.standing.claim) == ("Four two one.", (4, 2, 1))
        assert [step.events[0] for step in rest] == [
            each for each in reply.change.events if type(each) is ComputerMoved
        ]
        assert all(step.said.startswith(("Robo", "Gizmo")) for step in rest)
        assert (" ".join(step.said for step in steps), steps[-1].table) == (reply.said, reply.table)


def test_the_computer_varies_its_lines():
    lines = {
        step.said for step in steps_of(lone_computers_play_on()) if Believe() == getattr(step.events[0], "action", 0)
    }
    assert len({line.split(maxsplit=1)[1] for line in lines}) > 1


def lone_computers_play_on():
    conversation = against("Robo", "Gizmo", "Widget", "Pixel", game="mia", rules=["lives=1"])
    while conversation.table.standing.counts["lives"][1]:
        waits = {Awaiting.CLAIM: "65", Awaiting.RESPONSE: "I give up", Awaiting.REVEAL: "31"}
        reply = conversation.read(waits[conversation.table.standing.awaiting])
    return reply


def test_computers_that_are_left_alone_stop_at_the_win():
    table = lone_computers_play_on().table
    assert table.standing.winner in table.computers
    conversation = Conversation(History(table), House(), Manners())
    assert not conversation.read("five four").change
    assert conversation.read("rematch").change


def test_the_computer_cannot_be_made_to_throw_again():
    conversation = next(
        each for seed in range(20) if (each := against("Robo", seed=seed)).read("211") and each.table.cup.dice
    )
    before = conversation.table
    assert conversation.read("referee, it's Robo's turn").said.startswith("There's a claim to answer first.")
    assert conversation.table == before


def test_the_easy_computer_is_beaten_by_calling_its_smallest_raises():
    def share_of_calls_won(rules):
        verdicts = []
        for seed in range(300):
            table = apply_all(against("Robo", rules=rules, seed=seed).table, [Dice((5, 4, 1))])[0]
            if table.standing.claim == (5, 4, 2):
                verdicts += (each.bluffed for each in apply_all(table, [Call()])[1] if isinstance(each, Revealed))
        return sum(verdicts) / max(len(verdicts), 1), len(verdicts)

    share, calls = share_of_calls_won(["easy"])
    assert share > 0.8
    assert calls > 2 * share_of_calls_won([])[1]
