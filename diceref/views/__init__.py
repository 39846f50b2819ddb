"""Ways to follow an evening: lines of text or JSON, the terminal, and the table screen."""
