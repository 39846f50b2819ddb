"""A phone that knows whose it is."""

from playwright.sync_api import expect

from engine.table import Stakes
from tests.diceref.views.screen.party import FOUR, PHONE, TELEVISION, TRIO, chromium_only

FEEL = "window.buzzes = 0; navigator.vibrate = () => ++buzzes"


def seated(visit, party, name, **options):
    phone = visit(party.url, PHONE, **options)
    phone.sit_as(name)
    return phone


def test_a_phone_remembers_its_player_and_says_when_it_is_their_turn(host, visit):
    party = host(lan=True)
    phone = seated(visit, party, "Bob", prepare=lambda page: page.add_init_script(FEEL))
    phone.page.reload()
    expect(phone["#me a"]).to_have_text("Bob · 0 drinks")
    assert phone.page.evaluate("() => buzzes") == 0
    party.type("654")
    expect(phone["#me .news"]).to_have_text("Your turn!")
    assert phone.page.evaluate("() => buzzes") == 1
    party.type("referee, rename Bob to Rob", "655")
    expect(phone["#me a"]).to_have_text("Rob · 0 drinks")


def test_a_shared_phone_is_asked_once_and_plays_for_anybody(host, visit):
    phone = visit(host(lan=True).url, PHONE)
    phone.press("We’re sharing this phone")
    phone.page.reload()
    phone.play(*"654", then="Bob, believe or call?")
    phone.play("Call", then="Ann, lift the cup")
    expect(phone["#me"]).to_be_hidden()


def test_a_move_out_of_turn_is_put_away_and_checked_first(host, visit):
    party = host(lan=True)
    party.type("654")
    phone = seated(visit, party, "Cat")
    expect(phone["#waiting p"]).to_have_text("Waiting for Bob")
    expect(phone[".pad, [data-place=response] button"]).to_have_count(0)
    phone.press("Play out of turn", "Call")
    expect(phone.button("Yes")).to_be_visible()
    assert party.table.standing.awaiting == "response"
    phone.play("Yes", then="Ann, lift the cup")
    phone.play("It’s true", then="Cat, roll and claim")
    assert party.table.drinks == {"Ann": 0, "Bob": 0, "Cat": 2}


@chromium_only
def test_each_passes_on_their_own_drink(host, visit):
    party = host("three-man", lan=True)
    ann, bob = seated(visit, party, "Ann"), seated(visit, party, "Bob")
    party.type("Cat is three man", "five one")
    expect(ann["#me .news"]).to_have_text("Take 1 drink.")
    ann.press("Pass on this drink")
    expect(ann["#me a"]).to_have_text("Ann · 0 drinks")
    expect(bob["#poured"]).to_have_text("Bob and Cat 1 drink Social!")
    bob.write("Ask or tell", "I pass")
    expect(bob["#me a"]).to_have_text("Bob · 0 drinks")
    assert party.table.drinks == {"Ann": 0, "Bob": 0, "Cat": 1}


def test_a_player_runs_their_own_seat(host, visit):
    party = host("mexican", FOUR, lan=True)
    phone = seated(visit, party, "Michael")

    def choose(label, then):
        phone["#me a"].click()
        phone.press(label)
        expect(phone["#me a"]).to_have_text(then)

    choose("Play for points", "Michael · 0 points")
    choose("Step away", "Michael · 0 points · away")
    phone.press("Come back")
    expect(phone["#me a"]).to_have_text("Michael · 0 points")
    expect(phone[".seat .name"]).to_have_text(list(FOUR))
    phone["#me a"].click()
    phone.write("Change my name", "Mike")
    expect(phone["#table-view"]).to_be_visible()
    choose("Leave the game", "Mike · 0 points · left")
    expect(phone[".pad, #waiting button:visible"]).to_have_count(0)
    phone.press("Come back")
    expect(phone[".seat .name"]).to_have_text(["Sarah", "Mike", "Jessica", "Charlotte"])


def test_a_newcomer_types_their_name_and_picks_where_they_sit(host, visit):
    phone = visit(host(lan=True).url, PHONE)
    phone.write("New here", "bob")
    phone.press("Between Ann and Bob")
    expect(phone["#answer"]).to_contain_text("bob", ignore_case=True)
    expect(phone.page.get_by_role("textbox")).to_have_value("bob")
    phone.write("New here", "Dev")
    phone.press("Between Ann and Bob")
    expect(phone["#me a"]).to_have_text("Dev · 0 drinks")
    expect(phone[".seat .name"]).to_have_text(["Ann", "Dev", "Bob", "Cat"])
    expect(phone["#answer"]).to_be_hidden()


@chromium_only
def test_a_player_on_points_is_never_told_to_drink(host, visit):
    party = host("three-man", lan=True, stakes=Stakes(for_points=frozenset({"Cat"})))
    phone, television = seated(visit, party, "Cat"), visit(party.url, TELEVISION)
    party.type("Ann is three man", "five one")
    for rounds in television["#poured li"], television["#lately li"], phone["#poured li"]:
        expect(rounds).to_have_text(["Cat 1 point Social!", "Ann and Bob 1 drink Social!"])
    expect(phone["#me a"]).to_have_text("Take 1 point.Cat · 1 point")
    expect(phone.button("Pass on this drink")).to_have_count(0)


def test_an_answer_stays_on_the_phone_that_asked_until_it_is_dismissed(host, visit):
    party = host()
    asker, other = visit(party.url, PHONE), visit(party.url, PHONE)
    asker.write("Ask or tell", "Mexican?")
    expect(asker["#answer"]).to_contain_text("three two one")
    other.write("Ask or tell", "whose turn is it")
    expect(other["#answer"]).to_contain_text("Ann")
    for phone in asker, other:
        expect(phone["#heard"]).to_be_empty()
        expect(phone["#said"]).to_have_text(party.replies[0].said)
    assert not any(reply.aloud for reply in party.replies[1:])
    other.page.get_by_role("button", name="Dismiss").click()
    party.type("654")
    for phone in asker, other:
        phone.expect_prompt("Bob, believe or call?")
    expect(asker["#answer"]).to_be_visible()
    expect(other["#answer"]).to_be_hidden()
    asker.page.get_by_role("button", name="Dismiss").click()
    expect(asker["#answer"]).to_be_hidden()


@chromium_only
def test_one_penalty_from_two_phones_counts_once(host, visit):
    party = host()
    phones = visit(party.url, PHONE), visit(party.url, PHONE)
    boxes = [phone.page.get_by_role("textbox") for phone in phones]
    for box in boxes:
        box.fill("Bob drinks two")
    for box in boxes:
        box.press("Enter")
        expect(box).to_have_value("")
    assert party.table.drinks["Bob"] == 2
    phones[1].write("Ask or tell", "Bob drinks two")
    expect(phones[0][".total"].nth(1)).to_have_text("4 drinks")


def test_a_phone_that_was_offline_keeps_to_its_own_player(host, visit):
    party = host(lan=True)
    party.type("referee, Dev is joining")
    dev, bob = seated(visit, party, "Dev"), seated(visit, party, "Bob")
    for phone in dev, bob:
        phone.page.goto(f"{party.url}icon.svg")
    party.type("undo", "referee, Eve is joining", "referee, rename Bob to Rob", "referee, Bob is joining")
    assert party.table.seats.everyone == ("Ann", "Rob", "Cat", "Eve", "Bob")
    for phone in dev, bob:
        phone.page.goto(party.url)
    expect(bob["#me a"]).to_have_text("Rob · 0 drinks")
    expect(dev["#me a"]).to_have_text("Take a seat")
    expect(dev["#remote"]).to_be_hidden()


def test_what_is_owed_stays_up_until_it_has_been_seen(host, visit):
    party = host("three-man", lan=True)
    phone = seated(visit, party, "Cat")
    party.type("Ann is three man", "five one", "six four")
    phone.expect_prompt("Bob, roll the dice")
    phone.page.reload()
    expect(phone["#me .news"]).to_have_text("Take 1 drink.")
    party.type("referee, Cat drinks two")
    expect(phone["#me a"]).to_have_text("Take 2 drinks.Cat · 1 more earlier")
    phone.press("Got it")
    phone.page.reload()
    expect(phone["#me a"]).to_have_text("Cat · 3 drinks")
    party.type("referee, Cat is on five")
    expect(phone["#me a"]).to_have_text("Cat · 5 drinks")


def test_where_anyone_calls_a_shared_page_asks_who_and_a_seated_phone_knows(host, visit):
    party = host("mexican", (*TRIO, "Dev"), lan=True, house_rules=frozenset({"anyone-calls"}))
    shared, dev = visit(party.url, PHONE), seated(visit, party, "Dev")
    shared.press("We’re sharing this phone")
    party.type("654")
    shared.press("Call")
    expect(shared["#who-did .player"]).to_have_text(["Bob", "Cat", "Dev"])
    shared.play("Cat", then="Ann, lift the cup")
    shared.play("It’s true", then="Cat, roll and claim")
    party.type("referee, it's Ann's turn", "654")
    expect(dev.button("Believe")).to_have_count(0)
    dev.play("Call", then="Ann, lift the cup")
    dev.play("It’s true", then="Dev, roll and claim")
    assert party.table.drinks == {"Ann": 0, "Bob": 0, "Cat": 2, "Dev": 2}


def test_undo_says_what_it_will_take_back_and_spares_what_others_chose(host, visit):
    party = host(lan=True)
    ann, bob, dev = seated(visit, party, "Ann"), seated(visit, party, "Bob"), visit(party.url, PHONE)
    ann.play(*"654", then="Bob, believe or call?")
    move = party.replies[-1].undoes(1)
    bob["#me a"].click()
    bob.press("Play for points")
    expect(bob.button("Undo")).to_contain_text("points")
    dev.write("New here", "Dev")
    dev.press("Between Cat and Ann")
    expect(ann[".seat"]).to_have_count(4)
    expect(ann.button("Undo").locator("small")).to_have_text(move)
    ann.play("Undo", then="Ann, roll and claim")
    expect(bob["#me a"]).to_have_text("Bob · 0 points")
    expect(dev["#me a"]).to_have_text("Dev · 0 drinks")


def test_advice_is_given_on_the_asking_phone_alone(host, visit):
    party = host(lan=True)
    bob, cat = seated(visit, party, "Bob"), seated(visit, party, "Cat")
    party.type("654")
    bob.press("Should I call?")
    expect(bob["#answer"]).to_contain_text("You'd beat it")
    assert not party.replies[-1].aloud
    expect(cat["#said"]).to_have_text(party.replies[1].said)
    expect(cat.button("Should I call?")).to_have_count(0)
    bob.play("Believe", then="Bob, roll and beat it")
    expect(bob["#answer"]).to_be_hidden()
