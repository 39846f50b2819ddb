import pytest

from diceref.hearing.model_choice import open_recogniser


@pytest.fixture(scope="session")
def recogniser(vosk_model):
    return open_recogniser(vosk_model)
