"""The application. Its commands, scripts and JSON are public; no Python name in any of the four packages is."""
