import shutil

import numpy as np
import pytest

from voice.recognition.sphinx_recogniser import SphinxRecogniser


@pytest.mark.pocketsphinx
def test_pocketsphinx_loads_under_a_user_name_with_an_accent(tmp_path, monkeypatch):
    import pocketsphinx

    models, decoder = shutil.copytree(pocketsphinx.get_model_path(), tmp_path / "José"), pocketsphinx.Decoder

    def as_windows_reads_it(**options):
        config = pocketsphinx.Config(**options)
        for name in ("hmm", "lm", "dict"):
            config[name] = config[name] and config[name].encode().decode("cp1252")
        return decoder(config)

    monkeypatch.setattr(pocketsphinx, "get_model_path", lambda name: str(models / name))
    monkeypatch.setattr(pocketsphinx, "Decoder", as_windows_reads_it)
    assert len(SphinxRecogniser().transcribe(np.zeros(8_000, "float32"))) <= 1
