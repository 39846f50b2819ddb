"""Late rulings and open questions on the page."""

import pytest
from playwright.sync_api import expect

from diceref.views.screen import broadcast
from tests.diceref.views.screen.party import PHONE, SIDEWAYS, TELEVISION, chromium_only


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, TELEVISION])
def test_a_question_has_buttons_beside_the_players_own(host, visit, size, monkeypatch):
    monkeypatch.setattr(broadcast, "LAPSE_SECONDS", 600)
    party = host()
    page = visit(party.url, size)
    party.type("four two one", "six five too")
    expect(page["#question"]).to_have_text("Six five two?")
    page.expect_prompt("Bob, believe or call?")
    expect(page["#doubt button"]).to_have_text(["Yes", "No"])
    expect(page["[data-place=response] button"]).to_have_text(["Believe", "Call"])
    assert page.misfits() == []
    page.play("Yes", then="Cat, believe or call?")
    expect(page["#doubt"]).to_be_hidden()


@chromium_only
def test_the_players_own_move_goes_ahead_of_the_question(host, visit):
    party = host()
    phone = visit(party.url, PHONE)
    party.type("four two one", "six five too")
    expect(phone["#said"]).to_have_text("Six five two?")
    phone.play("Call", then="Ann, lift the cup")
    expect(phone["#doubt"]).to_be_hidden()


@chromium_only
def test_a_question_leaves_the_page_when_it_lapses(host, visit, monkeypatch):
    monkeypatch.setattr(broadcast, "LAPSE_SECONDS", 0.2)
    party = host()
    phone = visit(party.url, PHONE)
    party.type("six five too")
    expect(phone["#said"]).to_have_text("Six five two?")
    expect(phone["#doubt"]).to_be_hidden()


@chromium_only
def test_a_late_ruling_is_marked_until_the_next_move(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    for line in ("[Ann] 431", "[Bob] 521", "[Cat] 542", "[Ann] bullshit", "[Ann] 641", "[Bob] 651"):
        party.evening.inbox.put(line)
    expect(television["#late"]).to_have_text("Late ruling")
    party.evening.inbox.put("[Cat] I believe you")
    television.expect_prompt("Cat, roll and beat it")
    expect(television["#late"]).to_be_hidden()
