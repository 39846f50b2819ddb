"""From text to the referee's voice."""
