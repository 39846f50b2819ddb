import numpy as np
import pytest
import vosk

from benchmarks.corpus import CONTEXT, flite
from lexicon.grammar import word_graph
from voice.audio.conversion import RATE
from voice.recognition.vosk_recogniser import GRAMMAR_SECONDS, VoskRecogniser


@pytest.mark.linux  # Flite.
def test_the_decoder_is_renewed_between_utterances_and_no_word_moves(vosk_model, monkeypatch):
    decoders, real = [], vosk.KaldiRecognizer
    monkeypatch.setattr(vosk, "KaldiRecognizer", lambda *given: decoders.append(real(*given)) or decoders[-1])
    recogniser = VoskRecogniser(vosk_model)
    recogniser.listen_for(word_graph(CONTEXT))
    at_first, sound = len(decoders), flite("six five four", "rms")

    def heard():
        for piece in np.array_split(sound, 8):
            recogniser.accept(piece)
        return recogniser.finish()[0]

    guesses = [heard() for _ in range(GRAMMAR_SECONDS * RATE // len(sound) + 3)]
    assert len(decoders) == at_first + 1
    assert {guess.text for guess in guesses} == {"six five four"}
    starts = [guess.words[-1].start for guess in guesses]
    assert starts == pytest.approx([starts[0]] * len(starts), abs=0.07)
