"""Mia: the bluffing game with two dice and a cup."""
