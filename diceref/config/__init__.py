"""What the host chose, in flags and settings, and where diceref keeps its files."""
