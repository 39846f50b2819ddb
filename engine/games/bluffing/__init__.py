"""What the bluffing games share: one player claims the dice under a cup, and the next believes or calls."""
