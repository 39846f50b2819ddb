"""Synthetic speech through the real recognisers."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import soxr

from benchmarks.corpus import Line, spoken
from benchmarks.scenes import SPEECH_LEVEL, Scene, babble, stage
from benchmarks.sentences import same_effect
from diceref.hearing.ear import Ear
from diceref.hearing.model_choice import POCKETSPHINX, open_recogniser
from diceref.understanding import parse
from engine.actions import Dice, Join, MakeRule, Total
from engine.game import Awaiting
from engine.games.three_man.moves import GiveDoubles
from lexicon.context import Context, Dialect
from lexicon.grammar import word_graph
from lexicon.meanings import Doubt, Introduce, Likely, Move, Question, Respell, TableTalk, Unclear, dice_of
from tests.voices import said, take
from voice.audio.conversion import RATE
from voice.recognition.gate import FRAME

MEXICAN = Context.mid_game("mexican", ("Ann", "Bob", "Cat"), Dialect(slang=(("zwibble", (5, 5)),)), spoken=True)
THREE_MAN = Context.mid_game("three-man", ("Oluwaseun", "Mary Jane", "José"), Dialect(), spoken=True)
RULE_DUE = replace(THREE_MAN, awaiting=Awaiting.RULE, dice=0)


def hear(recogniser, sound, context=MEXICAN):
    ear = Ear(recogniser, lambda: context)
    return [*ear.feed(sound), *ear.finish()]


def meanings(recogniser, sound, context=MEXICAN):
    return [heard.meaning for heard in hear(recogniser, sound, context) if heard.meaning != TableTalk()]


def claim(*faces):
    return Move((Dice(faces),))


def in_a_crowd(sound, below_db):
    return sound + np.resize(babble(), len(sound)) / babble().std() * SPEECH_LEVEL / 10 ** (below_db / 20)


def silence_waited(recogniser, text):
    ear, sound = Ear(recogniser, lambda: MEXICAN), take(text)
    closed = next(at for at in range(0, len(sound), FRAME) if list(ear.feed(sound[at : at + FRAME])))
    return (closed - len(sound)) / RATE + 2


def test_slang_that_the_model_lacks_is_heard_and_timed(recogniser):
    first, second = hear(recogniser, take("titty, schmitty", 2, "devil with a pair of tits"))
    assert (first.text, first.meaning, second.meaning) == ("titty schmitty", claim(5, 3, 3), claim(6, 5, 5))
    ended = 2.5 + len(said("titty, schmitty")) / RATE
    assert (first.start, first.end, second.start) == pytest.approx((2.5, ended, ended + 2), abs=0.15)


def test_a_tables_own_slang_is_heard(recogniser):
    assert meanings(recogniser, take("devil with a zwibble")) == [claim(6, 5, 5)]


def test_talk_full_of_game_words_gets_silence(recogniser):
    talk = ("I believe the shops are shut", "my train leaves at six fifty five", "that film was total bullshit")
    heard = hear(recogniser, take(*(part for sentence in talk for part in (sentence, 1))))
    assert [each.meaning for each in heard] == [TableTalk()] * 3


@pytest.mark.parametrize("voice", ["awb", "slt"])
def test_commands_are_heard_and_none_is_lost_in_silence(recogniser, voice):
    commands = ["referee, go the other way", "referee, start again", "referee, undo", "referee, Bob drinks two"]
    staged = stage(spoken([Line(each, each) for each in commands], [voice]), Scene())
    heard = meanings(recogniser, staged.samples)
    meant = [parse(text, MEXICAN) for text in commands]
    pairs = list(zip(heard, meant, strict=True))
    assert all(each == right or isinstance(each, Unclear | Likely) for each, right in pairs)
    assert sum(each == right for each, right in pairs) >= len(commands) - 1


def test_a_number_of_things_is_no_total(recogniser):
    sound = take("I got twelve bottles of zinfandel", 1.5, "eleven penguins waddled ashore", 1.5, "eleven")
    assert meanings(recogniser, sound, THREE_MAN) == [claim(6, 5)]


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (("six five", 0.9, "four"), claim(6, 5, 4)),
        (("devil", 0.6, "titty", 0.6, "pain"), claim(6, 5, 4)),
        (("devil schmitty", 0.5, "train"), claim(6, 3, 2)),
        (("I believe you", 0.5, "six five four"), claim(6, 5, 4)),
    ],
)
def test_nobody_is_cut_off(recogniser, parts, meant):
    [meaning] = meanings(recogniser, take(*parts))
    assert same_effect(meaning, meant)


def test_a_whole_move_ends_sooner_than_one_that_could_go_on(recogniser):
    whole, could_go_on, unfinished = (
        silence_waited(recogniser, text) for text in ("six five four", "I believe you", "six five")
    )
    assert whole < 0.3 < 0.5 < could_go_on < 1 < unfinished


def test_a_move_straight_after_talk_is_heard_alone(recogniser):
    assert meanings(recogniser, take("good chips", 0.6, "six five four")) == [claim(6, 5, 4)]


def test_a_move_amid_banter_is_answered_while_the_talk_goes_on(recogniser):
    before, move = said("and then we drove all the way home", "slt"), said("six four two")
    after = said("my landlord still has not fixed the boiler and it has been freezing all week", "awb")
    ear, sound = Ear(recogniser, lambda: MEXICAN), take(before, 0.3, move, 0.3, after)
    heard = [(each.meaning, at) for at in range(0, len(sound), FRAME) for each in ear.feed(sound[at : at + FRAME])]
    [(meaning, at)] = [each for each in heard if each[0] != TableTalk()]
    assert meaning == claim(6, 4, 2)
    assert (at - len(before) - len(move)) / RATE - 2.8 < 1


def test_a_fainter_voice_hides_no_move(recogniser):
    chat = said("we went to the coast last summer and it rained every single day so we stayed in and read", "slt")
    sound = take(2, "devil titty pain", 2)
    assert meanings(recogniser, sound + np.resize(chat, len(sound)) / 4) == [claim(6, 5, 4)]


def test_belief_is_not_taken_alone_when_the_claim_after_it_is_garbled(recogniser):
    # Backwards, the words are speech that no recogniser can make out.
    heard = meanings(recogniser, take("I believe you", said("devil with a pair of tits")[::-1][RATE // 4 :]))
    assert not any(isinstance(meaning, Move) for meaning in heard)


@pytest.mark.parametrize("text", ["six five", "devil titty", "six five four three"])
def test_the_wrong_number_of_dice_is_not_bent_to_fit(recogniser, text):
    assert meanings(recogniser, take(text)) == [Unclear(Doubt.COUNT, 3)]


def test_dice_from_low_to_high_are_heard_too(recogniser):
    assert meanings(recogniser, take("two four five", 1.5, "train, four, devil")) == [claim(5, 4, 2), claim(6, 4, 2)]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda sound: sound / 20, id="quiet"),
        pytest.param(lambda sound: (sound * 15).clip(-1, 1), id="clipped"),
        pytest.param(lambda sound: sound + 0.2, id="offset"),
        pytest.param(lambda sound: soxr.resample(soxr.resample(sound, RATE, 8000), 8000, RATE), id="telephone"),
        pytest.param(lambda sound: sound[RATE:], id="begun before the noise is known"),
        pytest.param(lambda sound: sound[round(2.5 * RATE) : -2 * RATE], id="no silence either side"),
    ],
)
def test_poor_recordings_are_heard(recogniser, spoil):
    assert meanings(recogniser, spoil(take("six four two"))) == [claim(6, 4, 2)]


def test_a_soft_talker_is_heard_after_a_loud_one(recogniser):
    sound = take(said("five three one") * 4, 1.5, said("six four two", "awb") / 4)
    assert meanings(recogniser, sound) == [claim(5, 3, 1), claim(6, 4, 2)]


def test_one_sound_is_always_given_the_same_scores(recogniser):
    def best_score():
        recogniser.accept(take("six five four", lead=0.3))
        return recogniser.finish()[0].score

    recogniser.listen_for(word_graph(MEXICAN))
    assert best_score() == best_score()


def test_the_size_of_the_blocks_changes_nothing(recogniser):
    ear, sound = Ear(recogniser, lambda: MEXICAN), take("six four two", 1, "bullshit")
    edges = [0, *sorted(np.random.default_rng(0).integers(0, len(sound), 300)), len(sound)]
    in_pieces = [heard for start, end in pairwise(edges) for heard in ear.feed(sound[start:end])]
    at_once = hear(recogniser, sound)
    assert [each.meaning for each in in_pieces] == [each.meaning for each in at_once]
    assert [each.end for each in in_pieces] == pytest.approx([each.end for each in at_once], abs=0.07)


def test_the_end_of_a_sentence_begun_while_deaf_is_no_move(recogniser):
    ear = Ear(recogniser, lambda: MEXICAN)
    assert not list(ear.feed(take("six five")[: 3 * RATE + RATE // 4]))
    assert ear.hearing_speech
    ear.skip(10 * RATE)
    ignored, heard = ear.feed(take("believe you", 1.5, "bullshit", lead=0))
    assert (ignored.meaning, heard.text) == (TableTalk(), "bullshit")
    assert heard.start == pytest.approx(13.25 + len(said("believe you")) / RATE + 1.5, abs=0.15)


def test_a_crowd_makes_no_move_and_hides_none(recogniser):
    sound = take(3, "six four two", 3, "devil with a pair of tits", 3)
    assert meanings(recogniser, in_a_crowd(sound, 12)) == [claim(6, 4, 2), claim(6, 5, 5)]


@pytest.mark.parametrize(("below_db", "too_loud"), [(3, True), (40, False)])
def test_the_room_is_blamed_only_when_it_is_loud(recogniser, below_db, too_loud):
    ear = Ear(recogniser, lambda: MEXICAN)
    heard = list(ear.feed(in_a_crowd(take(*["I got a pair of sixes", 1.5] * 5), below_db)))
    assert heard
    assert ear.too_loud is too_loud


def test_the_words_of_a_remark_are_handed_on_and_so_is_each_chance(recogniser):
    claimed, remark = hear(recogniser, take("six four two", 1.5, "who wants more chips"))
    assert (remark.text, remark.meaning) == ("who wants more chips", TableTalk())
    assert claimed.readings[0].meaning == claim(6, 4, 2)
    assert 0.9 < claimed.readings[0].chance <= sum(each.chance for each in claimed.readings) <= 1


def test_a_question_is_heard_in_its_own_words(recogniser):
    heard = meanings(recogniser, take("referee, what is a Mexican", 1.5, "referee, what does titty mean"))
    assert heard == [Question("what is a mexican"), Question("what does titty mean")]


def test_a_newcomer_is_named_or_spelt(recogniser):
    heard = meanings(recogniser, take("referee, Jennifer is joining after Bob", 1.5, "referee, it's spelt K, I, M"))
    assert heard == [Move((Join("Jennifer", after="Bob"),)), Respell("Kim")]


def test_the_context_changes_between_two_utterances_of_one_block(recogniser):
    context = replace(THREE_MAN, awaiting=Awaiting.NAMES)
    sound = take("Oluwaseun drinks, Mary Jane rolls", 1.5, "four", 1.5, "the rule is no swearing")
    heard = Ear(recogniser, lambda: context).feed(sound)
    assert next(heard).meaning == Move((GiveDoubles("Oluwaseun", "Mary Jane"),))
    context = replace(context, awaiting=Awaiting.PENALTY_ROLL, dice=1)
    assert next(heard).meaning == Move((Total(4),))
    context = replace(context, awaiting=Awaiting.RULE, dice=0)
    assert next(heard).meaning == Move((MakeRule("no swearing"),))


@pytest.mark.parametrize("talk", ["the room is really hot", "the road is closed tonight", "my room is a total mess"])
def test_talk_that_starts_like_a_rule_is_no_rule(recogniser, talk):
    assert not any(isinstance(each, Move) for each in meanings(recogniser, take(talk), RULE_DUE))


@pytest.mark.pocketsphinx  # For its dictionary.
def test_players_are_named_while_setting_up(recogniser):
    context = Context("mexican", Awaiting.SETUP_PLAYERS, spoken=True, acquaintances=("Marwenna",))
    heard = meanings(recogniser, take("Michael", 0.8, "Jennifer and Marwenna"), context)
    assert heard == [Introduce(("Michael", "Jennifer", "Marwenna"))]


@pytest.mark.pocketsphinx
def test_pocketsphinx_hears_moves_and_ignores_talk():
    sound = take("six four two", 1.5, "who wants another sandwich", 1.5, "devil titty pain")
    assert [dice_of(meaning) for meaning in meanings(open_recogniser(POCKETSPHINX), sound)] == [(6, 4, 2), (6, 5, 4)]


@pytest.mark.parametrize(
    "text",
    [
        "referee, give Cat minus three",
        "referee, remind us to drink water every hour",
        "referee, who won last time?",
        "referee, what just happened?",
        "referee, who is the best of all time?",
        "referee, Cat is leaving, never mind",
        "six five four, just kidding",
        "referee, Bobby drinks two",
        "referee, Bob drinks three for swearing",
        "sixty five five",
    ],
)
def test_it_means_aloud_what_it_means_typed(recogniser, text):
    context = replace(MEXICAN, nicknames=(("Bobby", "Bob"),))
    typed = parse(text, replace(context, spoken=False))
    assert not isinstance(typed, TableTalk | Question | Unclear)
    assert meanings(recogniser, take(text), context) == [typed]
