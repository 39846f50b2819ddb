from argparse import Namespace

import numpy as np
import pytest
import soundfile

from benchmarks import corpus
from benchmarks.__main__ import takes
from benchmarks.corpus import Line
from benchmarks.listeners import BLOCK, measure
from benchmarks.scenes import Said, Take
from diceref.errors import UsageError
from diceref.hearing.heard import Heard
from diceref.understanding import parse
from engine.games.bluffing.moves import Believe, Call
from lexicon.meanings import Move, TableTalk, Unclear, dice_of
from lexicon.parser import parse_phrase
from voice.audio.conversion import RATE
from voice.errors import VoiceError

CALL, BELIEVE = Move((Call(),)), Move((Believe(),))


def test_each_clip_gets_one_verdict_and_a_stray_move_is_wrong():
    take = Take(
        np.zeros(20 * RATE, np.float32), tuple(Said(Line("liar", "liar"), start, start + 1) for start in (1, 4, 7, 10))
    )
    answers = {1: CALL, 4: BELIEVE, 7: Unclear(), 10: TableTalk(), 15: CALL}
    due = {
        round((start + 1.5) * RATE / BLOCK): [Heard("", meant, start, start + 1)] for start, meant in answers.items()
    }
    blocks = iter(range(1, 10_000))
    score = measure(lambda samples: due.get(next(blocks), []), take)
    assert score.verdicts == {"right": 1, "wrong": 2, "asked": 1, "missed": 1}
    assert score.delays == pytest.approx([0.5], abs=0.02)


def test_the_corpus_means_what_it_should():
    rolls = [{dice_of(parse(way, corpus.CONTEXT)) for way in ways} for ways in corpus.claims()]
    assert len(set().union(*rolls) - {None}) == sum(map(len, rolls)) == 56
    assert {parse_phrase(sentence, corpus.CONTEXT) for sentence in corpus.listed("talk")} == {TableTalk()}


def test_a_recording_means_what_its_name_says(tmp_path):
    for name in ("bullshit+ann.wav", "pass the crisps.flac"):
        soundfile.write(tmp_path / name, np.sin(np.arange(RATE)) / 2, RATE)
    assert [parse(clip.line.plainly, corpus.CONTEXT) for clip in corpus.recorded(tmp_path)] == [CALL, TableTalk()]


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.full(RATE, 0.1), np.zeros(0), np.array([0, 0.5])])
def test_a_silent_recording_is_refused_by_name(tmp_path, samples):
    soundfile.write(tmp_path / "bullshit.wav", samples, RATE)
    with pytest.raises((UsageError, VoiceError), match=r"bullshit\.wav"):
        corpus.recorded(tmp_path)


def test_a_noise_file_never_replaces_a_scene(tmp_path):
    noise = tmp_path / "music.wav"
    soundfile.write(noise, np.sin(np.arange(RATE)) / 2, RATE)
    asked = Namespace(noise=noise, voices=["kal16"], moves=1, recordings=None)
    conditions = [condition for condition, _ in takes(asked)]
    assert "music 10 dB" in conditions
    assert len(set(conditions)) == len(conditions)
