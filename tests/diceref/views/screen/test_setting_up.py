"""Before the game, in real browsers."""

import pytest
from playwright.sync_api import expect

from diceref.evening.reply import Manners
from tests.diceref.views.screen.party import LAPTOP, PHONE, SIXTEEN, TELEVISION, TRIO, chromium_only
from tests.diceref.views.screen.remote import after


def expect_seats(viewer, *names):
    expect(viewer[".seat .name"]).to_have_text(list(names))


def test_each_offer_has_its_own_headline_and_shows_what_is_offered(host, visit):
    unfinished = after("mexican", "654", "bullshit", "521").evening.conversation.history, Manners()
    last = {"last_table": ("Dev", "Eve"), "last_house_rules": frozenset({"straights"})}
    laptop = visit(host(None, (), unfinished=unfinished, **last).url, LAPTOP)
    laptop.expect_prompt("Carry on where you left off?")
    expect(laptop[".seat"]).to_have_text(["Ann2 drinks", "Bob0 drinks", "Cat0 drinks"])

    laptop.play("Start afresh", then="Which game?")
    laptop.play("Mexican", then="The same players as last time?")
    expect_seats(laptop, "Dev", "Eve")
    expect(laptop["#house-rules"]).to_have_text("straights")

    laptop.play("Other players", then="Who’s playing?")
    laptop.write("Names in seat order", "Fred")
    laptop.expect_prompt("Play against the computer?")
    laptop.play("Play the computer", then="Fred, roll and claim")


@chromium_only
def test_typed_names_are_checked_and_outlast_a_refusal_and_a_change_of_game(host, visit):
    party = host("three-man", ())
    phone = visit(party.url, PHONE)
    phone.write("Names in seat order", "Ann, Bob")
    expect(phone["#said"]).to_contain_text("at least three")
    expect(phone.page.get_by_role("textbox", name="Names in seat order")).to_have_value("Ann, Bob")
    phone.write("Names in seat order", "Ann Bob Cat and Dev")
    phone.expect_prompt("Is that everybody?")
    phone.write("Names in seat order", "Eve after Ann")
    expect(phone["#answer"]).to_contain_text("just the names")
    phone.write("Ask or tell", "add Eve after Ann")
    expect_seats(phone, "Ann", "Eve", "Bob", "Cat", "Dev")
    phone.press("Take a name off", "Cat")
    expect_seats(phone, "Ann", "Eve", "Bob", "Dev")
    phone.play("Choose another game", then="Which game?")
    phone.play("Mia", then="Is that everybody?")
    phone.play("Start the game", then="Ann, roll and claim")
    assert (party.table.game, party.table.seats.names) == ("mia", ("Ann", "Eve", "Bob", "Dev"))


@chromium_only
def test_guests_seat_themselves_before_the_game(host, visit):
    party = host("mexican", (), lan=True)
    television = visit(party.url, TELEVISION)
    expect(television.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=0.99)
    ann, bob, cat = (visit(party.url, PHONE) for _ in TRIO)
    ann.write("New here", "ann, bob")
    expect(ann["#answer"]).to_contain_text("One name at a time")
    ann.write("New here", "ann")
    expect_seats(bob, "Ann")
    bob.write("New here", "B O B")
    expect_seats(cat, "Ann", "Bob")
    cat.write("New here", "Cat")
    cat.press("Between Ann and Bob")
    expect_seats(television, "Ann", "Cat", "Bob")
    party.type("change Cat to Kit")
    expect(cat["#me a"]).to_have_text("Take a seat")
    expect(cat["#me"]).to_be_visible()
    expect_seats(bob, "Ann", "Kit", "Bob")
    bob.play("Start the game", then="Ann, roll and claim")
    expect(ann["#me .news"]).to_have_text("Your turn!")
    expect(bob["#me a"]).to_have_text("Bob · 0 drinks")


@chromium_only
def test_house_rules_and_lessons_are_chosen_before_the_game(host, visit):
    party = host("three-man", ())
    laptop = visit(party.url, LAPTOP)
    laptop.press("Teach us")
    expect(laptop.button("Stop teaching")).to_be_visible()
    laptop.view("More")
    laptop.page.get_by_role("switch", name="Totals").click()
    laptop.view("Rules")
    expect(laptop["#sheet"]).to_contain_text("Thumb Master")
    party.type("Ann, Bob, Cat")
    assert party.table.house_rules == {"totals"}
    assert party.replies[-1].manners.teaching


@pytest.mark.parametrize(("count", "offered"), [(1, False), (2, True), (10, True), (11, False)])
def test_a_start_is_offered_only_to_as_many_as_can_play(count, offered):
    remote = after("mia", players=())
    for name in SIXTEEN[:count]:
        remote.tap("newcomer", name)
    assert ("start" in remote.controls) == offered


@pytest.mark.parametrize("size", [TELEVISION, LAPTOP, PHONE])
def test_each_game_is_described_with_how_many_can_play(host, visit, size):
    viewer = visit(host(None, (), lan=size == TELEVISION).url, size)
    expect(viewer[".game b"]).to_have_text(["Mexican", "Three-Man", "Mia"])
    expect(viewer.button("Three-Man")).to_contain_text("3 to 30 playersNo bluffing.")
    assert viewer.misfits() == []
    viewer.play("Mia", then="Who’s playing?")
    expect(viewer[".game"]).to_have_count(0)
    assert viewer.misfits() == []


def test_lives_and_an_easy_computer_are_switched_on_before_the_game(host, visit):
    party = host("mia", ())
    phone = visit(party.url, PHONE)
    switches = phone["#stage"].get_by_role("switch")
    expect(switches).to_contain_text(["Lives: 3 each"])
    switches.click()
    expect(switches).to_be_checked()
    phone.write("Names in seat order", "Sam")
    switches.filter(has_text="Easy computer").click()
    expect(switches.last).to_be_checked()
    phone.play("Play the computer", then="Sam, roll and claim")
    assert party.table.house_rules == {"lives=3", "easy"}


def test_a_start_takes_in_the_names_that_were_typed_and_not_sent(host, visit):
    party = host("mexican", ())
    party.type("referee, add Ann", "add Bob", "add Cat")
    phone = visit(party.url, PHONE)
    phone.page.get_by_role("textbox", name="Names in seat order").fill("Ann, Bob, Cat, Dev")
    phone.play("Start the game", then="Ann, roll and claim")
    assert party.table.seats.names == (*TRIO, "Dev")


def test_a_newcomer_sits_down_among_last_times_players(host, visit):
    party = host("mexican", (), last_table=TRIO, lan=True)
    eve = visit(party.url, PHONE)
    eve.write("New here", "Eve")
    eve.press("Between Ann and Bob")
    expect_seats(eve, "Ann", "Eve", "Bob", "Cat")
    eve.play("Same players", then="Ann, roll and claim")
    expect(eve["#me a"]).to_contain_text("Eve")
