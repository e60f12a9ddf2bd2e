"""From a reading to formulas and values. Nothing is guessed here, and no stated type is relied on."""
