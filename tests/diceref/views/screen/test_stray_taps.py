"""No tap does what nobody meant."""

import pytest
from playwright.sync_api import expect

from tests.diceref.views.screen.party import LAPTOP, PHONE, SIDEWAYS, chromium_only

# On the page's own clock, so that a busy computer cannot stretch the gap between the taps.
TAP_AGAIN = """async (button) => {
    const {left, top, width, height} = button.getBoundingClientRect();
    const tap = () => document.elementFromPoint(left + width / 2, top + height / 2)
        .dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
    const answered = new Promise((done) => new MutationObserver(done).observe(said, {childList: true}));
    tap();
    await answered;
    await new Promise((done) => setTimeout(done, 650));
    tap();
}"""
DOUBLE_TAP = "(button) => [1, 2].forEach(() => button.click())"
# Presses the keys at the very moment that the news of a move arrives.
TYPE_INTO_THE_NEWS = """(keys) => void new MutationObserver((_, observer) => {
    observer.disconnect();
    for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
}).observe(said, {childList: true})"""


def tap_twice(phone, label):
    phone.settle()
    phone.button(label).scroll_into_view_if_needed()
    phone.button(label).evaluate(TAP_AGAIN)
    phone.settle()


@pytest.mark.parametrize(
    ("game", "lines", "labels"),
    [
        ("mexican", ["654"], ["Call"]),
        ("mexican", ["654", "I believe you"], "211"),
        ("mexican", ["Mexican", "I believe you"], ["Caught"]),
        ("three-man", ["Ann is three man"], "14"),
        ("three-man", ["Ann is three man", "six six"], ["Bob", "Cat"]),
        ("three-man", ["Ann is three man", "five one", "five one"], ["Undo"]),
    ],
)
@chromium_only
def test_a_second_tap_on_the_same_spot_does_nothing(host, visit, game, lines, labels):
    party = host(game)
    party.type(*lines)
    phone = visit(party.url, PHONE, real_time=True)
    phone.press(*labels[:-1])
    tap_twice(phone, labels[-1])
    party.type("cheers")
    assert len(party.heard) == len(lines) + 2
    expect(phone[".tray .die"]).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, LAPTOP])
def test_the_answers_keep_away_from_the_last_button(host, visit, size):
    party = host()
    party.type("654")
    viewer = visit(party.url, size)
    call = viewer.button("Call").bounding_box()
    viewer.play("Call", then="Ann, lift the cup")
    assert viewer.button("A bluff").bounding_box()["y"] > call["y"] + call["height"]


def test_a_line_is_sent_once_however_often_it_is_submitted_before_the_answer(host, visit):
    party = host()
    phone = visit(party.url, PHONE)
    box = phone.page.get_by_role("textbox", name="Ask or tell")
    box.fill("Bob drinks two")
    box.evaluate("({ form }) => [1, 2, 3].forEach(() => form.requestSubmit())")
    expect(box).to_have_value("")
    phone.write("Ask or tell", "whose turn is it")
    expect(box).to_have_value("")
    assert [line for line in party.heard if "drinks two" in line] == [party.heard[-2]]


def test_a_second_tap_does_not_end_the_evening_and_an_ended_one_reopens(host, visit):
    party = host()
    phone = visit(party.url, PHONE, real_time=True)
    phone.view("More")
    tap_twice(phone, "End the game")
    phone.expect_prompt("End the game?")
    phone.play("Yes", then="Game over")
    expect(phone["#summary"]).to_be_visible()
    phone.play("Reopen the evening", then="Ann, roll and claim")
    phone.play(*"654", then="Bob, believe or call?")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_a_tap_on_the_footer_reaches_no_button(host, visit, size):
    party = host()
    party.type("654", "referee, how do you play?")
    phone = visit(party.url, size)
    expect(phone["#said"]).to_have_text(party.replies[-1].said)
    reached = phone["footer"].evaluate(
        """(footer) => {
            const {top, height} = footer.getBoundingClientRect();
            return [0.1, 0.5, 0.9].map((share) =>
                footer.contains(document.elementFromPoint(innerWidth * share, top + height * share)));
        }"""
    )
    assert reached == [True] * 3


@pytest.mark.parametrize("delay", [0, 150])
def test_two_rolls_typed_one_after_the_other_both_count(host, visit, delay):
    party = host()
    laptop = visit(party.url, LAPTOP, real_time=True)
    laptop.expect_prompt("Ann, roll and claim")
    laptop.settle()
    laptop.page.keyboard.type("543654", delay=delay)
    laptop.expect_prompt("Cat, believe or call?")
    assert party.heard == ["five four three", "six five four"]


def test_a_roll_that_somebody_elses_move_cuts_in_two_is_dropped_whole(host, visit):
    party = host("three-man")
    party.type("Ann is three man")
    laptop = visit(party.url, LAPTOP, real_time=True)
    laptop.expect_prompt("Ann, roll the dice")
    laptop.settle()
    laptop.page.keyboard.press("5")
    laptop.page.evaluate(TYPE_INTO_THE_NEWS, "1")
    party.type("five one")
    expect(laptop["#poured"]).to_contain_text("Everybody")
    expect(laptop[".pad .label"]).to_have_text("Tap your roll")
    expect(laptop[".tray .die"]).to_have_count(0)
    laptop.play(*"64", then="Bob, roll the dice")
    assert party.table.drinks == {"Ann": 1, "Bob": 1, "Cat": 1}


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, LAPTOP])
def test_believe_and_call_stay_in_one_place(host, visit, size):
    viewer = visit(host().url, size)
    places = []
    for claim, player in ("211", "Bob"), ("554", "Cat"), ("661", "Ann"):
        viewer.play(*claim, then=f"{player}, believe or call?")
        places.append([viewer.button(label).bounding_box() for label in ("Believe", "Call")])
    viewer.play("Believe", then="Ann, roll and beat it")
    viewer.page.mouse.move(0, 0)
    assert places == [places[0]] * 3
    assert viewer.button("Call").bounding_box() == places[0][1]


def test_a_held_button_is_as_bright_as_any(host, visit):
    party = host()
    party.type("654")
    call = visit(party.url, PHONE).button("Call")
    looks = """(button) => [true, false].map((held) => {
        button.toggleAttribute("aria-disabled", held);
        const {opacity, color, backgroundColor} = getComputedStyle(button);
        return [opacity, color, backgroundColor];
    })"""
    held, free = call.evaluate(looks)
    assert held == free


def test_a_double_tap_before_the_answer_counts_once_and_gets_no_complaint(host, visit):
    party = host()
    party.type("654", "655")
    phone = visit(party.url, PHONE)
    phone.expect_prompt("Cat, believe or call?")
    phone.settle()
    phone.button("Undo").evaluate(DOUBLE_TAP)
    phone.expect_prompt("Bob, believe or call?")
    phone.view("More")
    phone.settle()
    switch = phone.page.get_by_role("switch", name="Straights")
    switch.evaluate(DOUBLE_TAP)
    expect(switch).to_be_checked()
    party.type("cheers")
    assert len(party.heard) == 5
    expect(phone["#answer"]).to_be_hidden()
