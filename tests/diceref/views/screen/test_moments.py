"""The big moments and the end of the evening, in real browsers."""

from itertools import pairwise

from playwright.sync_api import expect

from diceref.evening.house import House
from diceref.evening.regulars import Regulars, Result
from tests.diceref.views.screen.party import PHONE, SIXTEEN, TELEVISION, chromium_only
from tests.diceref.views.screen.remote import after
from tests.diceref.views.screen.test_fitting import SIZES, misfits_by_size, play_and_measure

TWO_CALLS = "654", "bullshit", "521", "654", "bullshit", "it's true"


def expect_picture(viewer, name):
    picture = viewer[f"#throw .actual [src='{name}.svg']"]
    assert picture.evaluate("image => image.decode().then(() => image.naturalHeight)") > 0


def test_a_lifted_cup_has_the_claim_beside_it_until_the_next_claim(host, visit):
    party = host()
    television = visit(party.url, TELEVISION)
    party.type("654", "bullshit", "521")
    claim, dice = (television["#throw"].get_by_role("img", name=name) for name in ("6 5 4", "5 2 1"))
    expect(television[".inset"]).to_have_text("Claimed")
    assert claim.bounding_box()["x"] + claim.bounding_box()["width"] < dice.bounding_box()["x"]
    party.type("431")
    television.expect_dice("4 3 1")
    expect(television[".inset, #poured li"]).to_have_count(0)


def test_a_mexican_is_drawn_from_the_claim_to_the_penalty_dice(host, visit):
    party = host()
    viewer = visit(party.url, TELEVISION)
    for lines, picture in (["Mexican"], "sombrero"), (["bullshit", "321"], "flip"), (["missed"], "missed"):
        party.type(*lines)
        expect_picture(viewer, picture)
    play_and_measure(party, viewer, "five two")
    viewer.expect_dice("5 2")
    expect(viewer["#poured"]).to_have_text("Bob 14 drinks The Mexican flip")


def test_the_latest_penalties_follow_the_table_and_keep_their_words(host, visit):
    party = host("three-man")
    television = visit(party.url, TELEVISION)
    party.type("Bob is three man", "referee, it's Ann's turn", "four three", "referee, play Mia")
    expect(television["#game"]).to_have_text("Mia")
    expect(television["#lately li"]).to_have_text(["Bob 2 drinks Seven + Three-Man"])
    party.type("referee, take one off Bob")
    expect(television["#lately li"]).to_have_text(["Bob 1 drink Seven + Three-Man"])


def test_a_win_stays_up_until_the_rematch_and_is_counted_at_the_seat(host, visit):
    party = host("mia", SIXTEEN[:2], house_rules=frozenset({"lives=1"}))
    viewer = visit(party.url, TELEVISION)
    party.type("65", "bullshit")
    play_and_measure(party, viewer, "43")
    expect(viewer[".headline"]).to_have_text("Alexander wins!")
    expect_picture(viewer, "trophy")
    expect(viewer[".seat.away .name"]).to_have_text("Alexandra")
    party.type("referee, what's the score?")
    expect(viewer[".headline"]).to_be_visible()
    viewer.press("Rematch")
    expect(viewer[".headline, .seat.away"]).to_have_count(0)
    expect(viewer[".seat"].nth(1).get_by_role("img", name="1 win")).to_be_visible()


def test_the_last_round_is_shown_and_leads_to_the_honours(host, visit):
    party = host()
    viewer = visit(party.url, TELEVISION)
    party.type(*TWO_CALLS)
    play_and_measure(party, viewer, "referee, last round")
    expect(viewer["#last-round"]).to_have_text("Last round")
    party.type(*TWO_CALLS[:3])
    expect(viewer[".finale .honours li"].first).to_have_text("Best blufferBobwho fooled the caller once")
    expect(viewer["#said"]).not_to_contain_text("Best bluffer")
    # With reduced motion they are all there at once.
    for honour in viewer[".honours div"].all():
        expect(honour).to_have_css("animation-name", "none")
    assert misfits_by_size(viewer) == {}


@chromium_only
def test_the_honours_are_revealed_one_by_one_and_only_once(host, visit):
    party = host()
    party.type(*TWO_CALLS, "referee, end the game", "yes")
    television = visit(party.url, TELEVISION, reduced_motion="no-preference")
    honours = television[".finale .honours div"]
    expect(honours).to_have_count(3)
    # Leaving the view would start an unfinished reveal again, so the test can wind each by hand.
    television.view("Table")
    opacities = television.page.evaluate("""async () => {
        location.hash = "evening";
        await new Promise((done) => addEventListener("hashchange", done));
        const honours = [...document.querySelectorAll(".honours div")];
        const reveals = honours.flatMap((each) => each.getAnimations());
        return reveals.map(({ effect }) => effect.getComputedTiming().endTime).map((time) => {
            for (const reveal of reveals) reveal.currentTime = time;
            return honours.map((each) => Number(getComputedStyle(each).opacity));
        });
    }""")
    assert opacities == [[1, 0, 0], [1, 1, 0], [1, 1, 1]]
    expect(television[".unrevealed"]).to_have_count(0)


def test_the_names_on_the_chart_do_not_overprint(host, visit):
    party = host("three-man", SIXTEEN[:9])
    party.type("Alexandra is three man", "five one", "five one", "referee, end the game", "yes")
    viewer = visit(party.url, PHONE)
    expect(viewer[".plot .end"]).to_have_count(8)
    for size in SIZES:
        viewer.resize(size)
        viewer.painted()
        boxes = [name.bounding_box() for name in viewer[".plot .end p"].all()]
        assert all(upper["y"] + upper["height"] <= lower["y"] + 1 for upper, lower in pairwise(boxes)), size


class OneEarlierEvening(Regulars):
    def earlier(self):
        table = after("mexican", "654", "bullshit", "521", players=("<b>Zoë</b>", "Bartholomew")).reply.table
        return (Result(table, {}),)


def test_the_regulars_are_shown_before_a_game_and_beside_a_crowds_honours(host, visit):
    party = host("three-man", (), house=House(regulars=OneEarlierEvening()))
    viewer = visit(party.url, TELEVISION)
    viewer.view("Evening")
    expect(viewer[".regulars tbody :is(th, td)"]).to_have_text(["Bartholomew", *"110", "<b>Zoë</b>", *"100"])
    expect(viewer["#summary .empty"]).to_be_hidden()
    party.type(", ".join(SIXTEEN), "yes", "Alexandra is three man", "five one", "referee, end the game", "yes")
    expect(viewer[".finale .totals li"]).to_have_count(len(SIXTEEN))
    expect(viewer[".regulars"]).to_be_visible()
    assert misfits_by_size(viewer) == {}
