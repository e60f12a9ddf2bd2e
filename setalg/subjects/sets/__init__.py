"""Set algebra by meaning: relations between sets, their points and their sizes."""
