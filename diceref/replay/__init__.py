"""Games from files: scripts and recordings."""
