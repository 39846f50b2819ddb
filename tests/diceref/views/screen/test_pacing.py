"""The computer's moves reach the pages one at a time."""

import pytest
from playwright.sync_api import expect

from diceref.evening.pacing import PAUSE_SECONDS, Step
from diceref.views.screen.scene import scene_of
from diceref.views.screen.showing import steps_in
from tests.diceref.views.screen.party import PHONE
from tests.diceref.views.screen.remote import after

TABLE = {"players": ("Ann", "Robo"), "computers": ("Robo",), "seed": 1}
SUBTITLES = """() => {
    window.subtitles = [];
    new MutationObserver(() => subtitles.push(said.textContent)).observe(said, {childList: true});
}"""


@pytest.fixture
def stopped(host, monkeypatch):
    """An evening whose screen stays on the first step."""
    monkeypatch.setattr(Step, "seconds", 3600)
    return host("mia", **TABLE)


def test_each_step_shows_its_own_table_for_long_enough_to_be_read():
    moment = after("mia", "three one", **TABLE).moment
    (first, seconds), *_, (last, _) = steps_in(moment)
    assert (scene_of(first)["turn"], scene_of(first)["stage"]["dice"]) == ("Robo", (3, 1))
    assert scene_of(last) == scene_of(moment)
    assert seconds > PAUSE_SECONDS


def test_the_steps_come_in_order_and_end_with_the_moves(host, visit, monkeypatch):
    monkeypatch.setattr(Step, "seconds", 0.8)
    phone = visit(host("mia", **TABLE).url, PHONE)
    phone.expect_prompt("Ann, roll and claim")
    phone.page.evaluate(SUBTITLES)
    phone.press(*"31")
    expect(phone.button("Believe")).to_be_visible()
    steps = steps_in(after("mia", "three one", **TABLE).moment)
    assert phone.page.evaluate("() => subtitles") == [step.said for step, _ in steps]


def test_meanwhile_no_move_is_offered_and_undo_takes_back_the_whole(stopped, visit):
    phone = visit(stopped.url, PHONE)
    phone.play(*"31", then="Robo, believe or call?")
    stopped.type("pass the crisps")
    expect(phone["#waiting p"]).to_have_text("Waiting for Robo")
    expect(phone[".pad, [data-place=response] button"]).to_have_count(0)
    phone.play("Undo", then="Ann, roll and claim")
    assert not stopped.evening.conversation.history.entries


def test_a_move_made_aloud_cuts_the_steps_short(stopped, visit):
    phone = visit(stopped.url, PHONE)
    phone.play(*"31", then="Robo, believe or call?")
    stopped.type("I believe you")
    phone.expect_prompt("Ann, roll and beat it")
