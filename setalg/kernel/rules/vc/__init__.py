"""Rules of VC theory."""
