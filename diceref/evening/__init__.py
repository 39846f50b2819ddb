"""An evening at the table: its set-up, its conversation and its history."""
