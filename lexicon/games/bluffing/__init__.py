"""What the bluffing games share: claim, believe or call."""
