import pytest

from lexicon.phrasebook import dice_words
from voice.recognition import pronunciation, substitute_words
from voice.recognition.pronunciation import difference, phone_names, pronounce
from voice.recognition.substitute_words import StandIns
from voice.recognition.vosk_recogniser import VoskRecogniser

VOCABULARY = dict.fromkeys(["the", "city", "tea", "e", "tit", "bull", "crap", "trays", "table"])


def test_words_outside_the_dictionary_are_pronounced():
    assert [phone_names(pronounce(word)) for word in ("schmitty", "dev's", "李")] == ["SH M IH T IY", "D EH V Z", ""]


def test_like_sounds_are_nearer():
    tin = pronounce("tin")
    assert [difference(tin, pronounce(word)) for word in ("tin", "din", "kin", "min")] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("table", [("table",)]),
        ("treys", [("trays",)]),
        ("titty", [("tit", "e")]),
        ("bullcrap", [("bull", "crap")]),
        ("李", []),
    ],
)
def test_substitute_words_are_pieced_together_by_sound(word, found):
    assert StandIns(VOCABULARY).of(word) == found


def test_letters_serve_with_no_dictionary_and_no_espeak(monkeypatch):
    monkeypatch.setenv("PATH", "")
    for module in (pronunciation, substitute_words):
        monkeypatch.setattr(module, "dictionary", dict)
    monkeypatch.setattr(substitute_words, "pronounce", pronounce.__wrapped__)
    assert StandIns(VOCABULARY).of("bulkrap") == [("bull", "crap")]


@pytest.mark.linux  # The dictionary lacks some of these words too, and espeak-ng says them.
@pytest.mark.pocketsphinx
def test_every_word_for_dice_is_listened_for_alike_with_no_dictionary(vosk_model, monkeypatch):
    vocabulary = VoskRecogniser(vosk_model)._stand_ins._vocabulary
    missing = sorted(word for word in dice_words() if word not in vocabulary)
    usual = list(map(StandIns(vocabulary).of, missing))
    monkeypatch.setattr(substitute_words, "dictionary", dict)
    assert missing and list(map(StandIns(vocabulary).of, missing)) == usual
