"""Mexican: the bluffing game with three dice and a cup."""
