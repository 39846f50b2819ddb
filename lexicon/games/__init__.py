"""One folder for each game in `engine.games`, under the same name: all that can be said in it and about it."""
