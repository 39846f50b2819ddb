"""Evenings in synthetic voices. The words are given, so that only the speakers are left to be made out."""

import pytest

from diceref.evening.evening import Evening
from diceref.evening.house import House
from diceref.evening.plan import Plan
from diceref.evening.setup import Setup
from diceref.evening.voices import Voices
from diceref.hearing.heard import Heard
from diceref.understanding import parse
from engine.actions import Answer, MakeRule
from lexicon.meanings import Move, TableTalk
from lexicon.parser import Interpretation, interpretations
from tests.diceref.evening.transcripts import after
from tests.voices import said
from voice.speakers.memory import STRANGER
from voice.speakers.voiceprints import Voiceprinter

pytestmark = pytest.mark.linux  # Flite.

VOICES = {"Ann": "slt", "Bob": "rms", "Cat": "awb", "Dev": "kal16"}
PLAYERS = ("Ann", "Bob", "Cat")
CLAIMS = ("four two one", "four three one", "five two one", "five three two", "five four one", "six two one")


class Party:
    def __init__(self, model):
        self.evening, self.clock = Evening(Setup(Plan("mexican", PLAYERS), House())), 0
        self.evening.voices = Voices(Voiceprinter(model))
        self.evening.open()

    def say(self, name, text):
        context, self.clock = self.evening.context(), self.clock + 4
        meaning, readings = parse(text, context), interpretations(text, context)
        sound = said(text, VOICES[name])
        return self.evening.hear(Heard(text, meaning, self.clock, self.clock + 1, readings, sound=sound))

    def twice_round(self, callers=PLAYERS):
        for at, claim in enumerate(CLAIMS):
            assert self.say(callers[at % len(callers)], f"I got {claim}").change
        return self


@pytest.fixture
def party(vosk_model):
    return Party(vosk_model).twice_round()


def test_voices_are_learnt_from_play(party):
    assert tuple(party.say(name, "who has had all the crisps").speaker for name in PLAYERS) == PLAYERS


def test_a_loose_word_is_a_move_only_from_the_player_who_must_answer(party):
    assert party.say("Bob", "nah mate no chance").said == ""
    assert party.say("Ann", "nah mate no chance").said == "Ann calls. Cat, lift the cup."


def test_an_onlooker_is_nobody(party):
    assert party.say("Dev", "has anybody seen my coat, it was on the stairs").speaker is None


def test_one_caller_for_everybody_is_noticed_and_play_goes_on(vosk_model):
    party = Party(vosk_model).twice_round(["Bob"])
    replies = [party.say("Bob", text) for text in ("six four two", "bullshit", "four two one")]
    assert [reply.speaker for reply in replies] == [None] * 3
    assert party.evening.table.drinks == {"Ann": 2, "Bob": 0, "Cat": 0}


@pytest.mark.parametrize(("words", "said"), [("I'm leaving", "Bob"), ("I'm driving", "Bob plays for points.")])
def test_a_request_in_the_first_person_is_the_speakers(party, words, said):
    reply = party.say("Bob", f"referee {words}")
    assert reply.change
    assert reply.said.startswith(said)


def test_a_newcomer_is_learnt_in_a_turn_or_two(party):
    party.evening.read("referee, Dev is joining after Cat")
    party.evening.read("referee, it's Dev's turn")
    assert party.say("Dev", "I have got six four two").change
    assert party.say("Dev", "and that is the honest truth").speaker == "Dev"


def test_a_move_that_is_undone_is_unlearnt(vosk_model):
    party = Party(vosk_model)
    party.say("Bob", "I have got six four two")
    party.evening.read("undo")
    assert party.say("Bob", "I have got a good feeling about this").speaker is None


def test_the_table_can_say_who_it_was():
    conversation = after("[Ann] 431", "[Bob] 521", "[Cat] 542", "[Ann] 621")
    assert conversation.read("[Cat] nah").said == ""
    assert conversation.read("referee, that was Bob").said == "That was Bob. Bob calls. Ann, lift the cup."


def test_a_request_is_moved_to_its_real_speaker():
    conversation = after("[Ann] 431", "[Bob] referee, I'm driving")
    assert conversation.read("referee, that was Cat").said.startswith("That was Cat. Cat plays for points.")
    assert conversation.table == after("[Ann] 431", "[Cat] referee, I'm driving").table


def test_before_any_words_there_is_nobody_to_name():
    assert after().read("referee, that was Cat").said == "I heard nothing before that."


def talk_that_might_be(move, voices):
    return Heard("with a lot of sugar", TableTalk(), 4, 5, [Interpretation(Move((move,)), 0.4)], voices)


def test_talk_in_a_voice_that_has_not_been_learnt_settles_nothing():
    conversation = after("654", "I believe you", "421")
    unlearnt = {**dict.fromkeys(PLAYERS, 1), None: STRANGER}
    assert [conversation.hear(talk_that_might_be(Answer(True), unlearnt)).said for _ in range(6)] == [""] * 6


def test_a_rule_with_no_words_is_never_made():
    conversation = after("Ann is three man", "one two", game="three-man")
    for _ in range(3):
        conversation.hear(talk_that_might_be(MakeRule(""), {"Ann": 100, None: STRANGER}))
    assert conversation.table.rules == ()
