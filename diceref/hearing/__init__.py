"""From a recogniser's guesses to meanings."""
