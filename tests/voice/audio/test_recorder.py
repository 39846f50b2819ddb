import resource

import numpy as np
import pytest
import soundfile

from voice.audio.recorder import check_recordable, recording
from voice.errors import VoiceError

BLOCK = np.linspace(-0.5, 0.5, 320, dtype="float32")


def test_the_file_is_whole_before_it_is_closed(tmp_path):
    with recording(tmp_path / "night.wav", pytest.fail) as append:
        for _ in range(3):
            append(BLOCK)
        samples, rate = soundfile.read(tmp_path / "night.wav")
    assert (samples, rate) == (pytest.approx(np.tile(BLOCK, 3), abs=1e-4), 16_000)


def test_a_full_disk_warns_once_and_keeps_what_fitted(tmp_path):
    warnings, limits = [], resource.getrlimit(resource.RLIMIT_FSIZE)
    with recording(tmp_path / "night.wav", warnings.append) as append:
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, limits[1]))
        try:
            for _ in range(10):
                append(BLOCK)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(warnings) == 1
    assert soundfile.info(tmp_path / "night.wav").frames >= 3 * len(BLOCK)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("old.wav", "never overwritten"), ("night.mp3", r"ends in \.wav"), ("no/night.wav", "folder")],
)
def test_a_name_that_will_not_do_is_refused(tmp_path, name, complaint):
    (tmp_path / "old.wav").touch()
    with pytest.raises(VoiceError, match=complaint):
        check_recordable(tmp_path / name)
