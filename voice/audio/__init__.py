"""Samples in and out: microphones, loudspeakers and audio files."""
