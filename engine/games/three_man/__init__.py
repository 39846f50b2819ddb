"""Three-Man: two dice, rolled in the open."""
