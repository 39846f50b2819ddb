"""The computer player of the bluffing games, and the coach that shares its strategy."""
