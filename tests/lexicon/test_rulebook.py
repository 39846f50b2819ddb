import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from diceref.understanding import parse
from engine import actions
from engine.dice import digits, ways
from engine.game import Awaiting
from engine.games import GAMES, HOUSE_RULES
from engine.games.bluffing.moves import Believe, Call, FellShort, Verdict
from engine.games.mexican.moves import SayMexican
from engine.games.three_man.moves import Crown, Reason
from engine.games.three_man.sheet import Seat
from engine.referee import apply_all, legal
from engine.table import Stakes, open_table
from lexicon.context import Context, Dialect
from lexicon.meanings import LookBack
from lexicon.narrator import Narrator
from lexicon.rulebook import answer, cheat_sheet
from lexicon.rulebook.listening import likely_questions
from lexicon.rulebook.lookup import LONGEST_ANSWER
from lexicon.rulebook.pages import pages
from lexicon.rulebook.question import weights
from lexicon.rulebook.topics import topics
from lexicon.wording import load

PLAYERS = ("Ann", "Bob", "Cat")
MEXICAN, THREE_MAN = (open_table(game, PLAYERS) for game in ("mexican", "three-man"))
TABLES = {game: open_table(game, PLAYERS) for game in GAMES}
CRUDE = re.compile(r"tit(s|t)|shit|schmitt", re.IGNORECASE)
ABOUT_SLANG = {"translate", "list_slang", "schmitty"}


def ask(question, table=MEXICAN, slang=False, dialect=None, last_said=""):
    return answer(question, table, Narrator(slang), dialect or Dialect(), last_said)


def after(table, *moves):
    return apply_all(table, moves)[0]


def under(table, *rules):
    return replace(table, house_rules=frozenset(rules))


CLAIMED = after(MEXICAN, actions.Dice((6, 3, 1)))
CROWNED = after(THREE_MAN, Crown("Ann"))
UNDER_WAY = {"mexican": CLAIMED, "three-man": CROWNED, "mia": after(TABLES["mia"], actions.Dice((5, 3)))}


@pytest.mark.parametrize("topic", topics(), ids=lambda topic: f"{topic.game}-{topic.name}")
def test_each_example_gets_a_short_clean_answer_from_its_own_topic(topic):
    tables = TABLES[topic.game], UNDER_WAY[topic.game]
    assert topic.examples
    for example in topic.examples:
        for table in (*tables, under(tables[0], *HOUSE_RULES)):
            reply = ask(example, table)
            assert reply.topic == topic.name, example
            assert len(reply.text.split()) <= LONGEST_ANSWER
            assert len(re.findall(r'[.?!]"?(?: |$)', reply.text)) in (1, 2)
            assert topic.name in ABOUT_SLANG or not CRUDE.search(reply.text)


@pytest.mark.parametrize("game", GAMES)
def test_a_set_phrase_counts_only_as_the_whole_question(game):
    table, context = UNDER_WAY[game], Context.mid_game(game, PLAYERS, Dialect(), spoken=False)
    for topic in (topic for topic in topics() if topic.game == game):
        for phrase in topic.whole:
            meaning = parse(f"referee, {phrase}", context)
            # In play, the evening itself tells what just happened.
            assert isinstance(meaning, LookBack) or ask(meaning.text, table).topic == topic.name, phrase
            assert ask(f"Sorry mate, {phrase} then?", table).topic == topic.name, phrase
    assert ask("where were we on holiday last year", table).topic is None


def test_topics_name_only_real_concepts():
    named = {word for topic in topics() for word in re.findall(r"\w+", " ".join([*topic.asks, topic.allows]))}
    assert named <= weights().keys()


@pytest.mark.parametrize("game", GAMES)
def test_other_wordings_land(game):
    wordings = {question: name for name, each in load("rulebook-wordings", game).items() for question in each}
    assert {question: ask(question, TABLES[game]).topic for question in wordings} == wordings


@pytest.mark.parametrize("game", GAMES)
def test_other_subjects_and_impossible_dice_are_declined(game):
    questions = Path(__file__).with_name("off_the_subject.txt").read_text(encoding="utf-8").splitlines()
    questions += ["does 754 beat 654", "odds of beating 777", "", "what " * 300]
    questions += [] if game == "mia" else ["what beats 65"]
    assert [question for question in questions if ask(question, TABLES[game]).known] == []


@pytest.mark.parametrize(
    ("table", "question", "expected"),
    [
        (MEXICAN, "Referee, does triple ones beat 665?", "Yes, one one one beats six six five."),
        (MEXICAN, "is 554 higher than 611", "No, six one one beats five five four."),
        (MEXICAN, "is 554 lower than 611", "Yes, six one one beats five five four."),
        (MEXICAN, "if she said 554 can I say 611", "Six one one beats five five four."),
        (MEXICAN, "is five five for higher than six one one", "No, six one one"),
        (MEXICAN, "what comes after 311", "is three two two"),
        (MEXICAN, "with straights, does 654 beat 666", "Yes, a Mexican beats six six six."),
        (under(MEXICAN, "straights"), "does 432 beat 654", "are equal"),
        (under(MEXICAN, "straights"), "what comes after 311", "is three two one"),
        (under(MEXICAN, "straights"), "what are the odds of a Mexican", "one in twelve"),
        (under(MEXICAN, "exact-claims"), "what if the dice are higher than the claim", "Higher dice are a bluff"),
        (MEXICAN, "what's devil schmitty", "Devil, Schmitty is six three three."),
        (MEXICAN, "what's a half smitty", "Half-Schmitty is a three"),
        (MEXICAN, "what's the word for six", "Devil is a six: the number of the beast."),
        (MEXICAN, "what are the adds of beating six three one", "seven in eighteen, or 38.9 percent"),
        (MEXICAN, "what hapens on a one four", "In Three-Man: One four is finger on nose"),
        (replace(MEXICAN, stakes=Stakes("sips", cap=6)), "what if I can't beat it", "six sips"),
        (CLAIMED, "what do I have to beat", "Ann claimed six three one. You need six three two or better."),
        (after(MEXICAN, actions.Dice((5, 4, 3)), Believe()), "help", 'claim "five four four" or anything higher'),
        (MEXICAN, "which games are there", "Three-Man"),
        (MEXICAN, "is three man harder than Mexican", "level one, with few rules to learn; Three-Man is level four"),
        (THREE_MAN, "what are the odds of one face", "one in six"),
        (THREE_MAN, "give me an example round", "Her four six does nothing"),
        (CLAIMED, "what are my odds", "beating six three one is seven in eighteen"),
        (CLAIMED, "what can I say", 'Bob, say "I believe you" or "I call"'),
        (after(under(MEXICAN, "straights"), SayMexican()), "what's the claim", "nothing beats a Mexican"),
        (THREE_MAN, "what happens on the for six", "Four six does nothing"),
        (THREE_MAN, "what happens on two sixes", "gives six drinks"),
        (THREE_MAN, "what happens on 3-3", "Three-Man takes two drinks"),
        (under(THREE_MAN, "retaliation"), "what happens on 4-4", "the roller takes those instead"),
        (THREE_MAN, "how many dice does Mexican use", "three dice"),
        (THREE_MAN, "odds of at least one three", "eleven in thirty six"),
        (THREE_MAN, "odds of exactly three good rolls", "10.5 percent"),
        (THREE_MAN, "odds of seventy two in a row", "one in 72,177,494"),
        (THREE_MAN, "odds of a streak of 1,000,000,000,000", "ten to the power of 109,144,469,425"),
        (THREE_MAN, "odds of doubles three times in a row", "one in 216"),
        (after(CROWNED, actions.Reverse()), "which way does play go", "to the right"),
        (after(CROWNED, actions.Reverse()), "who is on Bob's left", "Ann is on the right, and plays next"),
        (under(CROWNED, "totals"), "what house rules can we use", "also turn on retaliation, give dice or first three"),
        (under(TABLES["mia"], "lives=3"), "how do you win", "last player with a life"),
        (TABLES["mia"], "how hard is it", "Mia is simple"),
        (MEXICAN, "what are equal claims", "That house rule is off"),
        (CROWNED, "is give dice on", "is off"),
        (CROWNED, "who is three man", "Ann is Three-Man."),
        (CROWNED, "who hasn't been three man", "Bob and Cat"),
        (after(CROWNED, actions.Dice((6, 1))), "how many drinks has Bob had", "Bob has had one drink."),
        (after(CROWNED, actions.Dice((6, 5))), "what's the score", "Cat one, Ann zero, Bob zero."),
        (after(CROWNED, actions.Dice((6, 5))), "why did Cat drink", "Cat took one, for an eleven."),
        (after(CROWNED, actions.Dice((3, 1))), "any ideas", "Try everyone"),
        (replace(CROWNED, rules=("no names", "{hop}")), "list the rules", "Rule one: no names; rule two: {hop}."),
        (replace(CROWNED, rules=("no names", "hop")), "what was the second rule", "Rule two: hop."),
    ],
)
def test_answers(table, question, expected):
    assert expected in ask(question, table).text


def test_every_roll_can_be_asked_about():
    for roll in ways(2):
        assert ask(f"what happens on {roll[0]}-{roll[1]}", THREE_MAN).topic == "what_it_does"
    for roll in ways(3):
        slang = ask(f"how do you say {digits(roll)}").text.partition(" is ")[2]
        assert ask(f"what is {slang}").text.endswith(f" is {Narrator().dice(roll)}.")


def test_slang_is_spoken_when_it_is_on_and_the_tables_own_is_known():
    assert ask("what's the lowest roll", slang=True).text == "The lowest roll is Train, Eye, Eye."
    dialect = Dialect(slang=(("boobs", (5, 5)),))
    assert "five five" in ask("what are boobs", dialect=dialect).text
    assert "also says boobs" in ask("how do you say five five", THREE_MAN, dialect=dialect).text
    assert ask("does devil boobs beat 654", dialect=dialect).text.startswith("Yes")


def test_there_are_words_for_every_wait_and_every_reason_to_drink():
    cases = {
        name: {key.split()[0] for key in topic.get("cases", ())} for name, topic in pages("rulebook")["topic"].items()
    }
    assert {wait for wait in Awaiting if not wait.startswith("setup")} <= cases["what_to_say"]
    assert {*Seat, "seven", "eleven", "three", *(reason.split()[0] for reason in Reason)} <= cases["last_drink"]


@pytest.mark.parametrize(
    ("table", "question"),
    [(MEXICAN, "do I keep rolling"), (THREE_MAN, "can I bluff"), (MEXICAN, "can I bluff in three man")],
)
def test_another_games_rule_is_not_passed_off_as_the_answer(table, question):
    assert not ask(question, table).known


@pytest.mark.parametrize("asked", ["swap Bob and Cat", "please reset the score", "could you move Bob to the left"])
def test_a_request_is_not_answered_as_a_question(asked):
    reply = ask(asked)
    assert not reply.known and "Nothing has changed" in reply.text


@pytest.mark.parametrize("asked", ["can you pass the hat", "give me a rule", "pick a good minority"])
def test_a_question_may_open_like_a_request(asked):
    assert ask(asked, CROWNED).known


@pytest.mark.parametrize("rules", [(), HOUSE_RULES])
@pytest.mark.parametrize("game", GAMES)
def test_the_help_suggests_only_moves_that_stand(game, rules):
    random, table = Random(1), under(TABLES[game], *rules)
    for _ in range(150):
        now = table.standing
        context = Context(game, now.awaiting, PLAYERS, asking=now.about or "", dice=now.dice)
        for words in set(re.findall(r'"(.+?)"', ask("help", table).text)) - {"undo", "referee", "the rule is"}:
            _, events = apply_all(table, parse(words, context).actions)
            assert not any(isinstance(event, FellShort) for event in events), words
        table = after(table, random.choice(legal(table).actions))


def test_who_bluffed_is_told_from_the_cups_that_were_lifted():
    # Ann is caught twice and Bob once. Cat is doubted, but has the dice.
    table, happened = MEXICAN, ()
    for bluffed in (True, True, False, True):
        table, events = apply_all(table, [actions.Dice((6, 3, 1)), Call(), Verdict(bluffed)])
        happened += events

    def told(question, happened=happened):
        return answer(question, table, Narrator(), Dialect(), "", happened).text

    assert "most bluffs: Ann, with two" in told("who bluffed most")
    assert "most bluffs: Ann" in told("who is the worst liar")
    assert "best record: Cat" in told("who bluffed best")
    assert "fewest bluffs: Cat" in told("who's the most honest")
    assert "fewest bluffs: Cat" in told("who lied least")
    assert told("has Bob been caught bluffing") == "Calls on Bob: one. Bluffs found: one."
    assert "No cup" in told("who bluffed most", ())


def test_saying_it_again_and_another_idea():
    assert ask("say that again", last_said="Six five five. Bob?").text == "Six five five. Bob?"
    first = ask("suggest a rule").text
    assert ask("another idea", last_said=first).text not in (first, ask("gibberish").text)


def test_long_lists_are_cut_short():
    crowd = open_table("three-man", [f"Player Number {letter}{other}" for letter in "abcde" for other in "uvwxyz"])
    crowd = replace(after(crowd, Crown(crowd.seats.names[0])), rules=("never say the word dice",) * 100)
    for question in ("what's the score", "who's playing", "who hasn't had the hat", "what are the rules so far"):
        reply = ask(question, crowd)
        assert reply.known and len(reply.text.split()) <= LONGEST_ANSWER


@given(st.lists(st.sampled_from([word for topic in topics() for word in topic.examples[0].split()]), max_size=7))
def test_any_jumble_of_game_words_gets_an_answer(words):
    for table in (CLAIMED, CROWNED):
        assert ask(" ".join(words), table).text


def test_the_cheat_sheet_follows_the_house_rules_and_the_stakes():
    def rows(table, slang=False):
        return {
            row.name: row
            for section in cheat_sheet(table.game, table.house_rules, table.stakes, Narrator(slang))
            for row in section.rows
        }

    assert rows(MEXICAN)["Mexican"].dice == ((3, 2, 1),)
    assert len(rows(under(MEXICAN, "straights"))["Mexican"].dice) == 3
    assert rows(under(MEXICAN, "exact-claims")).keys() - rows(MEXICAN).keys() == {"Exact claims"}
    assert "two points" in rows(replace(MEXICAN, stakes=Stakes("points")))["Call"].text
    assert {roll for row in rows(THREE_MAN).values() for roll in row.dice} == set(ways(2))
    assert "Devil" in rows(MEXICAN, slang=True).keys() - rows(MEXICAN).keys()


@pytest.mark.parametrize(("game", "taught"), [("mexican", "in secret"), ("three-man", "for every three")])
def test_a_sheet_teaches_the_game_first_and_needs_no_table(game, taught):
    how, example, *rest = cheat_sheet(game, frozenset(), Stakes(), Narrator())
    assert (how.heading, example.heading) == ("How to play", "An example round")
    assert any(taught in row.text for row in how.rows) and any(row.dice for row in example.rows)
    assert sum(len(f"{row.name} {row.text}".split()) for each in (how, example, *rest) for row in each.rows) <= 300


def test_likely_questions_name_the_players_and_every_die():
    likely = likely_questions(Context.mid_game("mexican", ("Mary Jane", "Raj"), Dialect(), spoken=True))
    assert {"how many drinks has mary jane had", "what does train stand for", "what do you call a three"} <= set(likely)
