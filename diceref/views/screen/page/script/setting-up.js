// Before the game.

export function showSetUp() {}
