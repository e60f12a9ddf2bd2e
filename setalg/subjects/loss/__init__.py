"""Learning under a distribution: loss, depth at a given error, the edge and boosting."""
