"""English: text to meanings, events to sentences, and the rule book. The wording is in data/."""
