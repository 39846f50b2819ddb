"""The rules of the games. No I/O, no clock, no chance: a table and an action give a new table and events."""
