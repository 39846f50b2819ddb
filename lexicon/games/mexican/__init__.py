"""Mexican in English."""
