"""Finds where two measured curves cross, and how well that is known.

Noise makes close curves cross again and again, so a crossing counts only if one curve is clearly
above on one side of it and clearly below on the other. A straight line is fitted to their
difference, from the nearest such point on the left to the nearest on the right. Its root is
uncertain through the errors of the points, and through any bend that the line misses.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

CLEAR_STANDARD_ERRORS = 3


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float  # One standard error, above 0.

    def __str__(self) -> str:
        places = max(0, math.ceil(0.4 - math.log10(self.error)))  # One or two digits of the error.
        return f"{self.value:.{places}f} ± {self.error:.{places}f}"


Curve = dict[float, Estimate]


def root_of_line(points: Curve) -> tuple[Estimate, float]:
    """Fits a line by weighted least squares. Returns its root and its slope."""
    weights = {x: y.error ** -2 for x, y in points.items()}
    total = sum(weights.values())
    centre = sum(weight * x for x, weight in weights.items()) / total
    spread = sum(weight * (x - centre) ** 2 for x, weight in weights.items())
    height = sum(weight * points[x].value for x, weight in weights.items()) / total
    slope = sum(weight * (x - centre) * points[x].value for x, weight in weights.items()) / spread
    root = centre - height / slope
    return Estimate(root, math.sqrt(1 / total + (root - centre) ** 2 / spread) / abs(slope)), slope


def bend(curve: Curve, positions: list[float]) -> float:
    """The size of the x^2 term of the parabola through three points, less what noise explains."""
    term = variance = 0.0
    for x in positions:
        factor = 1 / math.prod(x - other for other in positions if other != x)
        term += factor * curve[x].value
        variance += (factor * curve[x].error) ** 2
    return math.sqrt(max(0, term ** 2 - variance))


def root_between(gaps: Curve, left: float, right: float) -> Estimate:
    root, slope = root_of_line({x: gap for x, gap in gaps.items() if left <= x <= right})
    value = min(max(root.value, left), right)
    reach = (right - left) / 4  # A third point that is nearer than this would show only noise.
    beside = [x for x in gaps if x < left - reach][-1:] + [x for x in gaps if x > right + reach][:1]
    within = [x for x in gaps if left + reach < x < right - reach]
    thirds = [within[len(within) // 2]] if within else beside
    missed = reach  # Without a third point, nothing is known of the bend.
    if thirds:
        most_bend = max(bend(gaps, [left, right, x]) for x in thirds)
        missed = most_bend * (value - left) * (right - value) / abs(slope)
    return Estimate(value, math.hypot(root.error, missed))


def height_at(curve: Curve, x: float) -> float:
    left, right = max(at for at in curve if at <= x), min(at for at in curve if at >= x)
    share = (x - left) / (right - left) if right > left else 0
    return (1 - share) * curve[left].value + share * curve[right].value


def crossings(one: Curve, other: Curve) -> list[tuple[Estimate, float]]:
    """The position and height of each clear crossing. Only the positions of both curves count."""
    gaps = {x: Estimate(one[x].value - other[x].value, math.hypot(one[x].error, other[x].error))
            for x in sorted(one.keys() & other.keys())}
    clear = [x for x, gap in gaps.items() if abs(gap.value) > CLEAR_STANDARD_ERRORS * gap.error]
    roots = [root_between(gaps, left, right) for left, right in zip(clear, clear[1:])
             if gaps[left].value * gaps[right].value < 0]
    return [(root, (height_at(one, root.value) + height_at(other, root.value)) / 2)
            for root in roots]
