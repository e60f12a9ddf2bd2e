"""The second decision procedure: first-order conditions on words and digits. Proofs: `docs/rules/words.md`.

`decide.py` is the entrance. It has `flatten.py` reduce a formula to basic atoms, `tracks.py` choose how each
variable is spelled, `relations.py` give each atom its automaton, and `machine.py` combine those.
"""
