"""A table's own version of a game, set and shown on the page."""

from itertools import product

import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.diceref.views.screen.party import FOUR, LAPTOP, PHONE, TELEVISION, chromium_only
from tests.diceref.views.screen.remote import after


def set_menus(viewer, control, *choices):
    form = viewer.page.get_by_role("form", name=control)
    for menu, choice in zip(form.get_by_role("combobox").all(), choices, strict=True):
        menu.select_option(label=choice)
    form.get_by_role("button", name="Set").click()


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_that_a_game_declares_is_offered_and_explained(game):
    controls = [control for control in after(game).controls.values() if control.place == "house"]
    offered = set()
    for control in controls:
        assert control.about, control.name
        typed = [["free-for-all"]] if control.kind == "sheet" else []
        for values in product(*(menu.options for menu in control.menus), *typed):
            (switch,) = control.tap(values, seen=0).meaning.actions
            offered |= {(switch.rule, switch.value)} if switch.on else set()
    declared = {(rule, value) for rule, values in GAMES[game].rule_values.items() for value in values}
    declared |= {(rule, '"free-for-all"') for rule in GAMES[game].rule_values if GAMES[game].takes_words}
    assert offered == declared | {(rule, None) for rule in GAMES[game].house_rules}


def test_a_roll_sheet_is_written_on_the_page_and_played_by(host, visit):
    party = host("three-man", FOUR)
    party.type("Michael is three man")
    laptop = visit(party.url, LAPTOP)
    laptop.view("More")
    totals = laptop.page.get_by_role("switch", name="Totals")
    totals.click()
    expect(totals).to_be_checked()
    set_menus(laptop, "Your own rolls", "8", "To the right")
    expect(laptop["#house-rules li"]).to_have_text(["totals", "8: to the right"])

    party.type("six two")
    expect(laptop["#poured"]).to_have_text("Sarah 1 drink To the right")
    laptop.page.get_by_role("switch", name="8: to the right").click()
    expect(laptop["#house-rules li"]).to_have_text(["totals"])

    laptop.view("Table")
    laptop.play(*"41", then="Michael, roll the dice")
    expect(laptop[".seat:has-text('Thumb Master') .name"]).to_have_text("Michael")
    laptop.press("Last thumb", "Jessica")
    expect(laptop["#poured"]).to_have_text("Jessica 1 drink Last thumb")


def test_the_editor_shows_what_every_roll_does_and_takes_the_tables_own_words(host, visit):
    party = host("three-man")
    party.type("Ann is three man")
    phone, television = visit(party.url, PHONE), visit(party.url, TELEVISION)
    phone.view("More")
    expect(phone[".every-roll button"]).to_have_count(21)
    phone.press("4 3 To the left + Three-Man")
    expect(phone.page.get_by_role("combobox", name="What it does")).to_have_value("left")

    set_menus(phone, "Your own rolls", "9", "Our own words…")
    expect(phone["#answer"]).to_contain_text("Type the words")
    phone.write("Our own words", "<b>free-for-all</b>")
    expect(phone[".every-roll .changed"]).to_have_text(["<b>free-for-all</b> + Three-Man", "<b>free-for-all</b>"])
    expect(television["#house-rules li"]).to_have_text(["9: “<b>free-for-all</b>”"])
    party.type("six three")
    expect(television[".headline"]).to_have_text("<b>free-for-all</b>")
    expect(television["#poured"]).to_have_text("Ann 1 drink Three-Man")


def test_the_editor_warns_of_a_sheet_on_which_the_dice_hardly_pass(host, visit):
    phone = visit(host("three-man", house_rules=frozenset({"6=left", "9=left"})).url, PHONE)
    phone.view("More")
    expect(phone[".every-roll"]).to_be_visible()
    expect(phone[".sheet .warning"]).to_have_count(0)
    set_menus(phone, "Your own rolls", "8", "Social")
    expect(phone[".sheet .warning"]).to_contain_text("pass")


def test_a_table_sets_its_own_penalties_and_reads_them_in_the_rules(host, visit):
    party = host("mexican")
    laptop = visit(party.url, LAPTOP)
    laptop.view("More")
    expect(laptop["[data-control=rule-bluff] option:checked"]).to_have_text("As usual: 2")
    for name in "rule-no-flip", "rule-easy":
        laptop[f"[data-control={name}]"].click()
        expect(laptop[f"[data-control={name}]"]).to_be_checked()
    set_menus(laptop, "Cost of a bluff", "7")
    set_menus(laptop, "Cost of falling short", "13")
    expect(laptop["#house-rules li"]).to_have_count(4)
    assert party.table.house_rules == {"bluff=7", "short=13", "no-flip", "easy"}
    laptop.view("Rules")
    for words in "seven drinks", "thirteen drinks", "The believer takes", "easy computer":
        expect(laptop["#sheet"]).to_contain_text(words)
    assert laptop.misfits() == []


@chromium_only
def test_a_sheet_on_which_the_dice_never_pass_is_refused_on_the_page(host, visit):
    party = host("three-man", house_rules=frozenset({"6=left", "8=left", "9=left"}))
    phone = visit(party.url, PHONE)
    phone.view("More")
    set_menus(phone, "Your own rolls", "10", "Social")
    expect(phone["#answer"]).to_contain_text("pass")
    assert len(party.table.house_rules) == 3


def test_mia_is_played_for_lives_by_taps(host, visit):
    party = host("mia")
    phone, television = visit(party.url, PHONE), visit(party.url, TELEVISION)
    phone.view("More")
    set_menus(phone, "Lives", "2")
    expect(television[".seat .count"]).to_have_text(["♥♥"] * 3)
    phone.view("Table")
    phone.play(*"56", then="Bob, believe or call?")
    phone.play(*"12", then="Cat, believe or call?")
    expect(television["#throw .title"]).to_have_text("Mia!")
    phone.play("Call", then="Bob, lift the cup")
    phone.play(*"34", then="Cat, roll and claim")
    television.expect_dice("4 3")
    expect(television["#poured"]).to_have_text("Bob 2 drinks Caught bluffing")
    expect(television[".seat.away"]).to_contain_text(["out"])
    expect(television.page.get_by_role("img", name="2 lives")).to_have_count(2)
    phone.view("More")
    set_menus(phone, "Lives", "Off")
    expect(television[".seat .count, .seat.away"]).to_have_count(0)
