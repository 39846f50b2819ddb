"""Find the likeliest attempt at a move in an utterance, and all that bears on whether it was made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import log

from diceref.hearing.second_hearing import SecondHearing, Understood, agree
from diceref.hearing.spotting import Spot, wording
from diceref.hearing.weighing import NOISY_DB, Candidate, opening_is_brief
from diceref.hearing.weights import Features, ramp
from diceref.hearing.wording import LIKELY, interpreted
from lexicon.context import Context
from lexicon.grammar import word_graph
from lexicon.meanings import Meaning, Move, Question, TableTalk, Unclear, Undo, dice_of
from voice.recognition.pronunciation import VOWELS, pronounce
from voice.recognition.recogniser import Recogniser
from voice.recognition.utterances import Utterance

# With less chance than this, among the guesses or by its wording, a move is not worth judging.
WORTH_JUDGING = 0.1
# Dice that make no roll can only be asked about, so they need more.
WORTH_ASKING = 0.4
# With this much, it was clearly heard.
CLEAR = 0.85
# Another reading with this much chance is worth offering.
RIVAL = 0.15
# The odds against a move that the game does not expect: enough to break a tie, and no more.
UNEXPECTED = 0.4
# Up to these log odds, a lead may count for more than it does beyond them.
NARROW = 2.5
# With log odds this high against talk, bare dice get no second hearing. It is no judge of which dice they were.
BEYOND_DOUBT = 3.5
# Talk that is longer, fainter or further off than this is not searched for an idiom.
IDIOM_SECONDS, IDIOM_CLEARNESS_DB, IDIOM_BELOW_LOUDEST_DB = 4.0, 15, 8
# Each pair is where a feature starts to count, and where it counts in full.
DIN_DB, DISTANT_DB, SHORT_SYLLABLES = (15, 9), (4, 9), (5, 1)
# Others are talking if, this near to the sentence, anything comes this close to its level.
NEAR_SECONDS, NEAR_DB = (0.2, 0.9), (-14, -5)
TOUCHING_SECONDS = 0.05
UNUSUAL_NATS = (12, 32)


@dataclass(frozen=True)
class Attempt:
    spot: Spot
    understood: Understood
    rival: Meaning | None
    evidence: Features
    trails_off: bool = False
    """It clearly began as this move, and what followed settles nothing."""
    is_an_answer: bool = False
    """The referee has asked for something in particular, and these words, said alone, give it."""


def attempt_in(
    ranked: Sequence[Candidate],
    utterance: Utterance,
    context: Context,
    recogniser: Recogniser,
    expects: Callable[[Meaning], bool] = lambda meaning: True,
    not_caught: str = "",
) -> Attempt | None:
    """The likeliest move that the words round it do not show to be talk."""
    moves = [each for each in ranked if each.meaning != TableTalk()]
    spots = [each.spot for each in moves[:1] if _chance_of(moves) > WORTH_JUDGING]
    spots += [each.spot for each in moves[1:2] if each.chance > WORTH_JUDGING]
    if _chance_of(moves) < WORTH_ASKING:
        spots = [each for each in spots if not isinstance(each.meaning, Unclear)]
    if ranked and recogniser.common_words and _could_be_an_idiom(words := ranked[0].spot, utterance):
        spots.append(replace(words, phrase=(), meaning=TableTalk(), sentence=words.guess.words))
    for found in spots:
        second_hearing = SecondHearing(recogniser, utterance, found, context)
        understood = second_hearing.understand(not_caught)
        if understood.meaning == TableTalk() or understood.chance < WORTH_JUDGING:
            continue
        evidence = _circumstances(found, utterance) | _of_wording(understood)
        evidence["unusual"] = _unusualness(found, context)
        is_clear = bool(moves) and found is moves[0].spot and _chance_of_starting_so(found, ranked) > CLEAR
        trails_off = is_clear and found.opens_the_sentence and not evidence["distant_amid_talk"]
        rivals = [each for each in moves if not agree(each.meaning, understood.meaning)]
        if found.has_gaps:
            rivals = [each for each in rivals if not each.spot.has_gaps]
        elif not (found.phrase and agree(found.meaning, understood.meaning)):
            evidence |= _unforeseen(evidence, _chance_of(moves) - _chance_of(rivals))
            return Attempt(found, understood, None, evidence, trails_off)
        evidence |= _among_guesses(_chance_of(moves), rivals, expects)
        if _is_in_doubt(evidence, recogniser):
            evidence |= _heard_again(second_hearing, understood.meaning, context, evidence)
            understood = second_hearing.reconsidered(understood)
            if _may_be_talk_forced_to_fit(found, evidence):
                understood = understood._replace(chance=min(understood.chance, LIKELY))
        is_a_word_amid_talk = evidence["short"] > 1 / 2 and evidence["amid_talk"] > 0
        is_an_answer = not context.is_usual_wait and _stands_alone(evidence) and not is_a_word_amid_talk
        return Attempt(found, understood, _rival(found, rivals), evidence, trails_off, is_an_answer)
    return None


def _unforeseen(evidence: Features, among_guesses: float) -> Features:
    """Only the second hearing found the move."""
    mattering = {f"unforeseen_{name}": evidence[name] for name in ("dice", "noise", "amid_talk")}
    return {"unforeseen": 1, "among_guesses": among_guesses, **mattering}


def _could_be_an_idiom(found: Spot, utterance: Utterance) -> bool:
    words = found.guess.words
    is_near = utterance.clearness > IDIOM_CLEARNESS_DB and utterance.below_loudest < IDIOM_BELOW_LOUDEST_DB
    return is_near and bool(words) and words[-1].end - words[0].start < IDIOM_SECONDS


def _chance_of(candidates: Sequence[Candidate]) -> float:
    return sum(each.chance for each in candidates)


def _chance_of_starting_so(found: Spot, ranked: Sequence[Candidate]) -> float:
    """A guess that has the move and then a stray word of the grammar is talk, but it agrees about the start."""
    talk = (each for each in ranked if each.meaning == TableTalk())
    strayed = [each for each in talk if wording(each.spot.phrase[: len(found.phrase)]) == wording(found.phrase)]
    return _chance_of([each for each in ranked if each.spot is found] + strayed)


def _log_odds(chance: float, against: float) -> float:
    """Held to about 6 either way: a recogniser that is surer than that is no more often right."""
    chance, against = max(chance, 0), max(against, 0)
    least = (chance + against) / 400
    return log((chance + least) / (against + least))


def _among_guesses(any_move: float, rivals: Sequence[Candidate], expects: Callable[[Meaning], bool]) -> Features:
    # The game may make a rival less likely, but never promotes one.
    rivalry = sum(each.chance * (1 if expects(each.meaning) else UNEXPECTED) for each in rivals)
    over_rivals, over_talk = _log_odds(any_move - _chance_of(rivals), rivalry), _log_odds(any_move, 1 - any_move)
    return {
        "rivals": rivalry / any_move,
        "over_rivals": over_rivals,
        "over_talk": over_talk,
        "narrowly_over_rivals": min(over_rivals, NARROW),
        "narrowly_over_talk": min(over_talk, NARROW),
    }


def _of_wording(understood: Understood) -> dict[str, float]:
    return {
        "doubtful_wording": _log_odds(1, 0) - _log_odds(understood.chance, 1 - understood.chance),
        "unlikely_wording": 1 - understood.chance,
        "dice": bool(dice_of(understood.meaning)),
        "unclear": isinstance(understood.meaning, Unclear),
        "question": isinstance(understood.meaning, Question),
        "addressed": isinstance(understood.meaning, Move) and understood.meaning.addressed,
    }


def _unusualness(found: Spot, context: Context) -> float:
    """A long, odd sentence of the grammar can be made to fit any sound."""
    graph, state, total = word_graph(context), 0, 0.0
    for word in found.phrase:
        state, cost = graph.arcs[state].get(word.text, (state, 0))
        total += cost
    return ramp(total, *UNUSUAL_NATS)


def _circumstances(found: Spot, utterance: Utterance) -> dict[str, float]:
    start, end, (near, far) = found.sentence[0].start, found.sentence[-1].end, NEAR_SECONDS
    words = found.known
    level = utterance.peak(words[0].start, words[-1].end) if words else utterance.peak(start, end)
    nearby = max(utterance.peak(start - far, start - near), utterance.peak(end + near, end + far))
    syllables = sum(phone in VOWELS for word in words for phone in pronounce(word.text))
    short, amid_talk = ramp(syllables, *SHORT_SYLLABLES) * bool(words), ramp(nearby - level, *NEAR_DB)
    below_loudest = utterance.below_loudest + utterance.clearness - level
    in_a_sentence = found.sentence != found.phrase
    is_touched = any(max(start - word.end, word.start - end) < TOUCHING_SECONDS for word in found.others)
    noise = ramp(utterance.clearness, *NOISY_DB)
    return {
        "always": 1,
        "noise": noise,
        "din": ramp(utterance.clearness, *DIN_DB),
        "short": short,
        "one_syllable": syllables == 1,
        "amid_talk": amid_talk,
        "short_amid_talk": short * amid_talk,
        "distant_amid_talk": ramp(below_loudest, *DISTANT_DB) * amid_talk,
        "in_a_sentence": in_a_sentence,
        "in_a_sentence_amid_talk": in_a_sentence * amid_talk,
        "short_in_a_sentence": short * in_a_sentence,
        "runs_on": is_touched * (1 - noise),
        "brief_opening": opening_is_brief(found),
    }


def _stands_alone(evidence: Features) -> bool:
    return not evidence["in_a_sentence"] and evidence["amid_talk"] < 1 / 2 and evidence["unusual"] < 1 / 6


def _is_in_doubt(evidence: Features, recogniser: Recogniser) -> bool:
    if not recogniser.weighs_guesses and not (_stands_alone(evidence) and evidence["over_rivals"] >= BEYOND_DOUBT):
        return True
    # Dice are seldom anything else, but "I don't believe you" is very like "I can't believe you".
    is_plain = not evidence["in_a_sentence"] and evidence["unusual"] < 1 / 3
    return not (is_plain and evidence["dice"] and evidence["over_talk"] >= BEYOND_DOUBT)


def _may_be_talk_forced_to_fit(found: Spot, evidence: Features) -> bool:
    """An odd wording with no wake word before it, where the second hearing found other words and no move."""
    is_unaddressed = isinstance(found.meaning, Move) and not found.meaning.addressed and not found.has_gaps
    is_odd = min(evidence["unusual"], evidence["heard_otherwise"]) > 1 / 3
    return is_unaddressed and bool(evidence["words_heard_as_talk"]) and is_odd


def _heard_again(second_hearing: SecondHearing, meaning: Meaning, context: Context, so_far: Features) -> Features:
    transcript, short, rivals = second_hearing.as_talk, so_far["short"], so_far["rivals"]
    unlike, again = 1 - second_hearing.agreement(transcript), interpreted(wording(transcript), context)
    # After "referee", any command that is misheard reads as a question.
    no_move = Unclear if isinstance(meaning, Question) else Unclear | Question
    is_a_move = again.meaning != TableTalk() and again.chance > 1 / 2 and not isinstance(again.meaning, no_move)
    is_the_same = is_a_move and agree(again.meaning, meaning)
    return {
        "heard_again": 1,
        "heard_otherwise": unlike,
        "short_heard_otherwise": short * unlike,
        "words_heard_otherwise": unlike * (not dice_of(meaning)),
        "words_heard_as_talk": not is_a_move and isinstance(meaning, Move | Undo) and not dice_of(meaning),
        "heard_as_the_same_move": is_the_same,
        "rivals_not_heard_again": rivals * (not is_the_same),
        "heard_as_another_move": is_a_move and not is_the_same,
    }


def _rival(found: Spot, rivals: Sequence[Candidate]) -> Meaning | None:
    """The other reading to offer, if both can be put in words."""
    if not rivals or rivals[0].chance < RIVAL:
        return None
    for each in (found, rivals[0].spot):
        if isinstance(each.meaning, Unclear) or each.has_gaps:
            return None
    return rivals[0].meaning
