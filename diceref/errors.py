"""What stops a command. Each message names the cause and the cure, and is shown as it is."""


class Failure(Exception):
    """A file, device or model failed: exit status 1."""


class UsageError(Exception):
    """The command was given something it cannot use: exit status 2."""
