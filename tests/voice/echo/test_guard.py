import numpy as np
import pytest

from benchmarks.echo_scenes import SCENES, Scene, hiss, rendered_replies, stage
from voice.audio.conversion import RATE
from voice.echo.canceller import power
from voice.echo.guard import EchoGuard

SCENE = {scene.name: scene for scene in SCENES}


@pytest.fixture(scope="module")
def replies():
    return rendered_replies()


def settled():
    guard = EchoGuard()
    list(guard.feed(hiss(Scene(""), RATE // 2, np.random.default_rng(0))))
    return guard


def through(guard, turn):
    """What the recogniser gets, with silence for what passes unheard."""
    guard.playing(turn.reply)
    blocks = np.array_split(turn.captured, len(turn.captured) // 333)
    given = np.concatenate([each.samples * each.audible for block in blocks for each in guard.feed(block)])
    assert len(given) == len(turn.captured)
    return given


def loudest(samples):
    return max(map(power, np.array_split(samples, len(samples) // 800)))


def seems_its_own(guard, turn):
    start = (guard.position - len(turn.captured)) / RATE
    return guard.is_own_voice(start, start + len(turn.reply) / RATE + 0.5)


def test_while_the_referee_is_silent_nothing_is_held_back():
    block = np.arange(100, dtype="float32")
    ((samples, audible),) = [(each.samples, each.audible) for each in EchoGuard().feed(block)]
    assert (list(samples), audible) == (list(block), True)


def test_lost_sound_passes_as_unheard_time():
    given = list(EchoGuard().feed(np.ones(100, "float32"), lost=500))
    assert [(len(each.samples), each.audible) for each in given] == [(600, False)]


def test_once_a_reply_has_left_no_trace_everything_is_heard_untouched(replies):
    guard = settled()
    opening, *turns = stage(SCENE["headset"], replies, 2)
    assert not through(guard, opening)[: len(opening.reply) - RATE // 5].any()
    for turn in turns:
        assert np.array_equal(through(guard, turn), turn.captured)
        assert not seems_its_own(guard, turn)


@pytest.mark.parametrize(
    "scene",
    [
        SCENE["echo as loud as the player"],
        SCENE["slightly distorting loudspeaker"],
        Scene("drifting", drift=40e-6, delay=0.3),
    ],
    ids=lambda scene: scene.name,
)
def test_from_the_first_reply_on_no_echo_gets_through_and_players_do(replies, scene):
    guard, noise = settled(), power(hiss(scene, RATE, np.random.default_rng(0)))
    for turn in stage(scene, replies, 4):
        given = through(guard, turn)
        if turn.interruption:
            assert loudest(given) > 3_000 * noise
            assert not seems_its_own(guard, turn)
        else:
            assert loudest(given) < 10 * noise


@pytest.mark.parametrize("name", ["the same, 3 m away in noise", "network loudspeaker, 2 s late"])
def test_an_echo_that_cannot_be_cancelled_is_not_listened_to(replies, name):
    guard, delay = settled(), round(SCENE[name].delay * RATE)
    opening, *turns = stage(SCENE[name], replies, 4)
    through(guard, opening)
    for turn in turns:
        assert not through(guard, turn)[: delay + len(turn.reply) - RATE // 5].any()


@pytest.mark.parametrize(
    "name", ["volume jumps 12 dB", "turned up until it distorts", "people move about", "headset pulled out"]
)
def test_a_change_in_mid_reply_is_known_as_its_own_voice(replies, name):
    guard = settled()
    *_, last = turns = stage(SCENE[name], replies, 6)
    for turn in turns:
        through(guard, turn)
    assert seems_its_own(guard, last)


def test_a_reply_that_is_cut_off_is_not_cancelled_past_its_end(replies):
    guard, scene = settled(), SCENE["echo as loud as the player"]
    through(guard, stage(scene, replies, 0)[0])
    (cut,) = stage(scene, [replies[0][:RATE], *replies], 0, seed=1)
    guard.playing(replies[0])
    given = list(guard.feed(cut.captured[:RATE]))
    guard.stopped(RATE)
    given += guard.feed(cut.captured[RATE:])
    assert all(each.audible for each in given)
    assert loudest(np.concatenate([each.samples for each in given])) < loudest(cut.captured) / 300


def test_in_a_dead_quiet_room_the_starts_of_its_words_do_not_get_through(replies):
    guard, scene = settled(), Scene("dry", echo_db=10, metres=0.001, noise_db=-60)
    given = [(turn, through(guard, turn)) for turn in stage(scene, replies, 6)]
    for turn, samples in given[2::2]:
        assert loudest(samples) < loudest(turn.captured) / 10**4
