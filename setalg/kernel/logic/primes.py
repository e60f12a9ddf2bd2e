"""Primality, exactly."""

from __future__ import annotations

_BASES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)

DECIDED = 2**64
"""Below this, no composite number is a strong probable prime to all of the first twelve prime bases."""


def is_prime(number: int) -> bool:
    """Whether an integer below `DECIDED` is prime, by the Miller–Rabin test.

    >>> [n for n in range(-3, 20) if is_prime(n)], is_prime(3215031751)
    ([2, 3, 5, 7, 11, 13, 17, 19], False)
    """
    if number < 2 or any(number % base == 0 for base in _BASES):
        return number in _BASES
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    odd = (number - 1) >> twos
    return all(
        pow(base, odd, number) == 1 or any(pow(base, odd << at, number) == number - 1 for at in range(twos))
        for base in _BASES
    )
