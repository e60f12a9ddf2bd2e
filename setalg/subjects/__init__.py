"""One package for each subject: its decisions, its searches and its explanations. Nothing here is trusted."""
