"""One module a command. Each imports what is slow, or needs audio, only when it runs."""
