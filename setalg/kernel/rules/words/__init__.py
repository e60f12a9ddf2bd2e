"""Rules for words and digits. Proofs: `docs/rules/words.md`."""
