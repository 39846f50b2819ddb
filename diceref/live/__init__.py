"""Play through a microphone and a loudspeaker."""
