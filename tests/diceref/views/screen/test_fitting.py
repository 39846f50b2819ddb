"""Nothing is cut off or too small to read, measured in real browsers."""

import pytest
from playwright.sync_api import expect

from diceref.evening.evening import Tap
from diceref.evening.reply import Manners
from engine.actions import Join
from engine.games import GAMES
from engine.table import Stakes
from lexicon.meanings import Move
from lexicon.narrator import game_title
from lexicon.wording import load
from tests.diceref.views.screen.party import FOUR, LAPTOP, PHONE, SIDEWAYS, SIXTEEN, TELEVISION, chromium_only
from tests.diceref.views.screen.remote import after

# The smallest print allowed, in pixels.
SIZES = {PHONE: 10, SIDEWAYS: 10, LAPTOP: 11, TELEVISION: 16}
LAWS = (
    "No first names",
    "Drink with your left hand",
    "Nobody may say the word drink, or point at anybody",
    "Whoever swears has to speak in a French accent until their next turn",
    "Little green man",
    "No phones on the table",
)


def misfits_by_size(viewer):
    found = {}
    for size, smallest in SIZES.items():
        viewer.resize(size)
        found[size] = viewer.misfits(smallest)
    return {size: misfits for size, misfits in found.items() if misfits}


def play_and_measure(party, viewer, *lines):
    for line in lines:
        party.type(line)
        expect(viewer["#said"]).to_have_text(party.replies[-1].said)
        assert misfits_by_size(viewer) == {}, line


def three_man(host, players):
    party = host("three-man", players, lan=True, stakes=Stakes(for_points=frozenset({players[3]})))
    party.type(f"{players[2]} is three man", *(line for law in LAWS for line in ("two one", law)))
    return party


def test_the_measure_notices_a_name_that_is_cut(host, visit):
    television = visit(host("mexican", FOUR).url, TELEVISION)
    television.expect_prompt("Sarah, roll and claim")
    television["#turn"].evaluate("name => (name.style.cssText = 'display: block; width: 1em; overflow: hidden')")
    assert any("Sarah" in misfit for misfit in television.misfits())


def test_mexican_for_four_fits(host, visit):
    party = host("mexican", FOUR, manners=Manners(slang=True))
    viewer = visit(party.url, TELEVISION)
    play_and_measure(party, viewer, "655")
    party.type("bullshit")
    play_and_measure(party, viewer, "it's true")
    party.type("654")
    play_and_measure(party, viewer, "211")
    party.type("yes", "Mexican", "bullshit")
    play_and_measure(party, viewer, "521")


def test_a_full_table_of_mia_fits_with_lives_a_computer_a_lesson_and_a_warning(host, visit):
    party = host("mia", SIXTEEN[:9], house_rules=frozenset({"lives=3"}), computers=("Robo",))
    viewer = visit(party.url, TELEVISION)
    party.evening.microphone_fault(load("troubles")["microphone_lost"]["shown"])
    party.type("six five", "bullshit")
    play_and_measure(party, viewer, "four three", "referee, teach us")


@pytest.mark.parametrize("players", [FOUR, SIXTEEN], ids=["4", "16"])
def test_the_set_up_and_the_choice_of_a_seat_fit(host, visit, players):
    unfinished = after("three-man", players=players).evening.conversation.history, Manners()
    party = host("three-man", (), lan=True, unfinished=unfinished)
    viewer = visit(party.url, TELEVISION)
    play_and_measure(party, viewer, "referee, slang off")
    party.type("no", ", ".join([*players, players[0]]))
    viewer.page.goto(f"{party.url}#seat")
    viewer.write("New here", "Zoe")
    expect(viewer["#who .gaps button"]).to_have_count(len(players))
    assert misfits_by_size(viewer) == {}


@pytest.mark.parametrize("players", [FOUR, SIXTEEN], ids=["4", "16"])
def test_three_man_fits_in_every_view(host, visit, players):
    party = three_man(host, players)
    viewer = visit(party.url, TELEVISION)
    viewer.page.goto(f"{party.url}#seat")
    viewer.sit_as(players[1])
    play_and_measure(party, viewer, "five one", "four three", "six six")
    expect(viewer["#remote .player"]).to_have_text([name for name in players if name != players[2]])
    viewer["#remote-switch"].click()
    play_and_measure(party, viewer, f"{players[0]} drinks, {players[1]} rolls", "referee, what's a minority?")
    for view, last in ("Evening", ".totals"), ("More", "details"), ("Rules", ".laws"):
        viewer.view(view)
        expect(viewer[f"main > :visible {last}"].first).to_be_visible()
        assert misfits_by_size(viewer) == {}, view


def test_every_sheet_fits_under_every_kind_of_wording(host, visit):
    party = host(manners=Manners(slang=True))
    party.type("referee, straights on", "referee, retaliation on")
    viewer = visit(party.url, LAPTOP)
    viewer.view("Rules")
    for game in GAMES:
        viewer.press(game_title(game))
        assert misfits_by_size(viewer) == {}, game


@pytest.mark.parametrize("size", [TELEVISION, (1024, 768), PHONE])
@chromium_only
def test_every_seat_has_room_as_the_table_fills(host, visit, size):
    party = host("mexican", ["Bartholomew", "Wilhelmina"])
    viewer = visit(party.url, size)
    party.type("654", "bullshit", "521")
    for count in range(3, 31):
        party.evening.inbox.put(Tap("join", Move((Join(f"Christopher {count}"),))))
        if count == 8:
            party.type("referee, play three man", "Wilhelmina is three man", "four three")
        if count in (3, 5, 6, 7, 8, 11, 20, 30):
            expect(viewer[".seat"]).to_have_count(count)
            assert viewer.misfits() == [], count


def test_more_rules_than_a_television_can_hold_turn_their_own_pages(host, visit):
    party = host("three-man")
    party.type("Ann is three man", *(line for law in range(40) for line in ("two one", f"{LAWS[3]} {law}")))
    television = visit(party.url, TELEVISION, prepare=lambda page: page.clock.install(), real_time=True)
    expect(television["#laws li"]).to_have_count(40)
    expect(television["#laws li"].last).not_to_be_in_viewport()
    television.page.clock.fast_forward(7000)
    expect(television["#laws li"].first).not_to_be_in_viewport()


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_the_dice_never_need_scrolling_to(host, visit, size):
    party = host("mexican", FOUR)
    phone = visit(party.url, size)
    for line in "referee, what beats a triple?", "654", "bullshit", "it's true":
        party.type(line)
        expect(phone["#said"]).to_have_text(party.replies[-1].said)
        for face in phone[".face"].all():
            expect(face).to_be_in_viewport(ratio=0.99)
