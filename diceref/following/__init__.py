"""Following the game through misses and table talk. docs/contributing/following.md explains it."""
