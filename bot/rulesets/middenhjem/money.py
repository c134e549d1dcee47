"""Middenhjem's coin."""

from fractions import Fraction
from math import floor


def coins(amount: int) -> str:
    return f"₡{amount:,}"


def nearest(amount: Fraction) -> int:
    """Halves round up."""
    return floor(amount + Fraction(1, 2))
