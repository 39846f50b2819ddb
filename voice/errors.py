class VoiceError(Exception):
    """A file, device or model failed. The message names the cause and the cure, and is shown as it is."""


class NoMicrophone(VoiceError):
    """This machine has nothing to listen with."""
