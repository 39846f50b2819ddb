"""Sound: devices, audio files, recognisers and speech. Knows nothing of the games."""
