"""The table screen, and the phones that are its remotes. Its routes and messages are private."""

from diceref.views.screen.serving import serve

__all__ = ["serve"]
