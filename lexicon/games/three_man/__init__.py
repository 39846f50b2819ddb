"""Three-Man in English."""
