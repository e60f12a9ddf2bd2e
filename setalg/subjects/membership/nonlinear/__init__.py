"""Membership where rays do not decide: real domains and polynomial conditions. No search here is complete."""
