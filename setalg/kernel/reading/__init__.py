"""The reading of a text: a typed tree in which all guessing has ended and nothing has been evaluated."""
