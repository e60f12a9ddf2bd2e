"""From syntax to a reading. This is the only place where anything is guessed, and what is in doubt is refused."""
