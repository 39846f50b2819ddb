class VoiceError(Exception):
    """A file, device or model failed. The message names the cause and the cure, and is shown as it is."""
