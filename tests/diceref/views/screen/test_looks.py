"""What the page shows, in real browsers."""

from playwright.sync_api import expect

from engine.games import GAMES
from lexicon.narrator import game_title
from tests.diceref.views.screen.party import LAPTOP, PHONE, TELEVISION, chromium_only

HOSTILE = ("<img src=x onerror=alert(1)>", "</bdi><script>alert(2)</script>", "W" * 40, "{player} ${name} &amp;")


def scrolls_sideways(viewer):
    return viewer["main"].evaluate("main => main.scrollWidth > main.clientWidth")


def test_names_and_rules_stay_text(host, visit):
    party = host("three-man", HOSTILE)
    viewer = visit(party.url, LAPTOP)
    viewer.play("Give the hat to", HOSTILE[0], then=f"{HOSTILE[0]}, roll the dice")
    party.type("four three", "two one", "<b onclick=alert(3)>bold</b>")
    expect(viewer["#laws li"]).to_have_text(["<b onclick=alert(3)>bold</b>"])
    expect(viewer[".seat .name"]).to_have_text(list(HOSTILE))
    viewer.resize(PHONE)
    viewer.painted()
    assert not scrolls_sideways(viewer)
    viewer.view("Evening")
    expect(viewer[".totals bdi"]).to_have_text(list(HOSTILE))
    assert not scrolls_sideways(viewer)
    expect(viewer["body script, [onerror], [onclick]"]).to_have_count(0)


@chromium_only
def test_slang_is_shown_only_once_the_table_turns_it_on(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    party.type("devil with a pair of tits")
    expect(television["#heard"]).to_have_text("“six five five”")
    party.type("blue tits nest in our shed")
    expect(television["#heard"]).to_contain_text("“blue t••• nest in our shed”")
    expect(television["#said"]).to_have_text("Six five five. Bob?")
    expect(television["body"]).not_to_contain_text("titt", ignore_case=True)
    party.type("referee, slang on")
    expect(television[".slang"]).to_have_text("Devil, Titty, Titty")
    expect(television["#rules-view"]).to_contain_text("Half-Schmitty")


@chromium_only
def test_a_typed_line_that_was_ignored_says_so_with_a_hint(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    party.type("anyone want more chips")
    assert party.replies[-1].hint
    expect(television["#heard"]).to_have_text(f"“anyone want more chips” {party.replies[-1].hint}")


@chromium_only
def test_a_colour_follows_its_player(host, visit):
    party = host("mexican", ["Ann", "Bob", "Cat", "Dev"])
    television = visit(party.url, TELEVISION)

    def colours(*names):
        expect(television[".seat .name"]).to_have_text(list(names))
        return television[".total"].evaluate_all("all => all.map((each) => each.parentElement.style.cssText)")

    before = [style.split("--colour")[1].split(";")[0] for style in colours("Ann", "Bob", "Cat", "Dev")]
    party.type("referee, Bob is leaving", "referee, rename Cat to Kit")
    after = [style.split("--colour")[1].split(";")[0] for style in colours("Ann", "Kit", "Dev")]
    assert len(set(before)) == 4
    assert after == [before[0], *before[2:]]


def test_every_game_can_be_read_up_before_one_is_chosen(host, visit):
    phone = visit(host(None, ()).url, PHONE)
    phone.view("Rules")
    sheets = set()
    for game in GAMES:
        phone.press(game_title(game))
        expect(phone["#sheet h2"].first).to_have_text("How to play")
        sheets.add(phone["#sheet"].text_content())
    assert len(sheets) == len(GAMES)


@chromium_only
def test_the_sheet_follows_the_game_and_has_the_players_rules(host, visit):
    party = host()
    laptop = visit(party.url, LAPTOP)
    laptop.view("Rules")
    expect(laptop.page.get_by_role("heading", name="Triples")).to_be_visible()
    party.type("referee, play three man", "Ann is three man", "two one", "No first names")
    expect(laptop.page.get_by_role("heading", name="Finger on nose")).to_be_visible()
    expect(laptop["#sheet .laws"]).to_have_text("No first names")


def test_the_listening_light_and_notices(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    expect(television["#microphone"]).to_have_text("No microphone")
    party.evening.level(0.7, listening=True)
    party.evening.notice("The microphone is back.")
    expect(television["#microphone"]).to_have_text("Listening")
    expect(television["#level"]).to_have_css("--level", "0.7")
    expect(television.page.get_by_role("status")).to_have_text("The microphone is back.")
    party.evening.level(0, listening=False)
    expect(television["#microphone"]).to_have_text("Not listening")


@chromium_only
def test_a_fault_of_the_microphone_stays_up_until_it_is_mended(host, visit):
    party = host()
    party.evening.microphone_fault("The microphone gives only silence.")
    party.evening.level(0, listening=True)
    television, phone = visit(party.url, TELEVISION), visit(party.url, PHONE)
    expect(television.page.get_by_role("status")).to_have_text("The microphone gives only silence.")
    expect(phone["#microphone"]).to_have_text("No sound")
    party.evening.microphone_fault("")
    expect(television["#microphone"]).to_have_text("Listening")
    expect(television["#notice"]).to_be_hidden()


@chromium_only
def test_there_is_no_motion_for_those_who_turn_it_off(host, visit):
    party = host()
    party.type("six five four")
    television = visit(party.url, TELEVISION, reduced_motion="no-preference")
    expect(television["#throw .die"].first).to_have_css("animation-name", "tumble")
    television.page.emulate_media(reduced_motion="reduce")
    expect(television["#throw .die"].first).to_have_css("animation-name", "none")


def test_the_display_is_kept_awake_again_after_the_page_was_hidden(host, visit):
    watch = "window.locks = []; if (window.WakeLock) WakeLock.prototype.request = async (kind) => locks.push(kind)"
    television = visit(host().url, TELEVISION, prepare=lambda page: page.add_init_script(watch))
    television.expect_prompt("Ann, roll and claim")
    television.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    assert television.page.evaluate("() => locks") == ["screen", "screen"]


def test_with_phones_invited_a_large_screen_shows_the_code_and_no_moves(host, visit):
    television = visit(host(lan=True).url, TELEVISION)
    code = television.page.get_by_role("img", name="QR code")
    expect(code).to_be_in_viewport(ratio=0.99)
    assert code.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(television["#remote"]).to_be_hidden()
    television.page.get_by_role("button", name="Moves").click()
    expect(television["#remote"]).to_be_visible()
