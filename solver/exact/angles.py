"""Angles in degrees."""

from __future__ import annotations

from flint import arb

from solver.exact.number import Number


def degrees(y: Number, x: Number) -> Number:
    """The angle of the point (x, y) in degrees, exact at the multiples of 7.5."""
    if not y:
        return Number(180 if x < 0 else 0)
    angle = Number.from_recipe(lambda bits: arb.atan2(y.ball(bits), x.ball(bits)) * 180 / arb.pi())
    nearest = Number(15 * round(float(angle) / 7.5), 2)
    return nearest if angle == nearest else angle


def sine(angle: Number) -> Number:
    """The sine of an angle in degrees."""
    return Number.from_recipe(lambda bits: (angle.ball(bits) / 180).sin_pi())


def cosine(angle: Number) -> Number:
    return sine(90 - angle)
