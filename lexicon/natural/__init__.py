"""Finding a move inside a natural sentence, and judging whether it is being made."""
