"""The checks of the lecture notes on VC theory."""
