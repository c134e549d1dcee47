"""Dividing money among several."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor


def portions(weights: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """Turn weights into fractions of the whole. If all are 0, the portions are equal."""
    total = sum(weights.values())
    return {key: weight / total if total else Fraction(1, len(weights)) for key, weight in weights.items()}


def split(amount: int, weights: Mapping[int, Fraction]) -> dict[int, int]:
    """Divide a whole amount by weight, so that the parts add up to it. Odd coins go to the largest remainders."""
    exact = {key: amount * portion for key, portion in portions(weights).items()}
    parts = {key: floor(share) for key, share in exact.items()}
    for key in sorted(exact, key=lambda key: parts[key] - exact[key])[: amount - sum(parts.values())]:
        parts[key] += 1
    return parts
