"""Playing on the page, in real browsers."""

from playwright.sync_api import expect

from tests.diceref.views.screen.party import LAPTOP, PHONE, TELEVISION


def test_a_game_of_mexican_from_set_up_to_summary_by_taps(host, visit):
    party = host(None, ())
    phone, television = visit(party.url, PHONE), visit(party.url, TELEVISION)
    phone.play("Mexican", then="Who’s playing?")
    phone.write("Names in seat order", "Ann, Bob and Cat")
    phone.expect_prompt("Ann, roll and claim")

    phone.play(*"565", then="Bob, believe or call?")
    television.expect_dice("6 5 5")
    expect(television[".chance"]).to_have_text("13% chance to beat it")
    expect(television[".seat[aria-current=true] .name"]).to_have_text("Bob")
    phone.play("Believe", then="Bob, roll and beat it")
    phone.play(*"421", then="Bob, too low: 10 drinks?")
    phone.play("Yes", then="Cat, roll and claim")
    expect(television["#poured"]).to_have_text("Bob 10 drinks Couldn’t beat it")

    phone.play("Mexican", then="Ann, believe or call?")
    phone.play("Call", then="Cat, lift the cup")
    phone.play("A bluff", then="Cat, flip the die")
    phone.play("Caught", then="Cat, roll one die to pay")
    phone.play("4", then="Ann, roll and claim")
    expect(television[".total"]).to_have_text(["0 drinks", "10 drinks", "4 drinks"])

    phone.view("More")
    phone.play("End the game", then="End the game?")
    phone.play("Yes", then="Game over")
    expect(television[".totals li"]).to_have_text(["Bob 10 drinks", "Cat 4 drinks", "Ann 0 drinks"])
    expect(television[".honours"]).to_contain_text("Sharpest callerAnnwho caught a bluff")
    expect(television[".plot .end"]).to_have_text(["Bob", "Cat", "Ann"])
    expect(television[".plot"]).to_be_visible()


def test_a_game_of_three_man_by_taps(host, visit):
    party = host("three-man", ("Ann", "Bob", "Cat", "Dev"))
    phone = visit(party.url, PHONE)
    phone.play(*"63", then="Bob, roll for the hat")
    phone.play("Give the hat to", "Bob", then="Bob, roll the dice")
    expect(phone[".seat:has([alt=Three-Man]) .name"]).to_have_text("Bob")

    phone.play(*"44", then="Bob, who drinks and who rolls?")
    phone.play("Dev", "Ann", then="Ann, roll one die to pay")
    phone.play("2", then="Bob, roll the dice")
    phone.play(*"13", then="Bob, pick a minority")
    phone.play("Cat", "Ann", "Done", then="Bob, roll the dice")
    phone.play(*"14", then="Bob, who was last?")
    phone.play("Ann", then="Bob, roll the dice")
    phone.play("Undo", then="Bob, who was last?")
    phone.play("Cat", then="Bob, roll the dice")

    phone.play(*"12", then="Bob, make a rule or move the hat")
    phone.write("The new rule", "skip")
    expect(phone["#laws li"]).to_have_text(["skip"])
    phone.play(*"64", then="Cat, roll the dice")
    phone.write("Ask or tell", "who is three man?")
    expect(phone["#answer"]).to_contain_text("Bob is Three-Man")
    phone.write("Ask or tell", "end the game")
    phone.expect_prompt("End the game?")
    phone.play("Yes", then="Game over")
    assert party.table.drinks == {"Ann": 3, "Bob": 1, "Cat": 2, "Dev": 4}


def test_half_a_question_outlasts_a_move(host, visit):
    party = host()
    phone = visit(party.url, PHONE)
    phone.page.get_by_role("textbox").fill("what beats")
    party.type("six five four")
    phone.expect_prompt("Bob, believe or call?")
    expect(phone.page.get_by_role("textbox")).to_have_value("what beats")
    expect(phone.page.get_by_role("textbox")).to_be_focused()


def test_playing_from_the_keyboard(host, visit):
    laptop = visit(host().url, LAPTOP)
    keyboard = laptop.page.keyboard
    laptop.expect_prompt("Ann, roll and claim")
    laptop.settle()
    for key in "1", "Backspace", "6", "5", "4":
        keyboard.press(key)
    laptop.expect_dice("6 5 4")
    laptop.settle()
    for _ in ("Table", "Rules", "Evening", "More", "Moves", "Believe", "Call"):
        keyboard.press("Tab")
    keyboard.press("Enter")
    laptop.expect_prompt("Ann, lift the cup")
    laptop.settle()
    keyboard.press("Tab")
    expect(laptop.page.get_by_role("button", name="It’s true")).to_be_focused()
    keyboard.press("Space")
    expect(laptop["[aria-live]"]).to_contain_text("Bob drinks two")
