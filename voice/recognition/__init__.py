"""From samples to utterances, and from each utterance to scored guesses at its words."""
