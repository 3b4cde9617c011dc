"""Checking a hand calculation by the solver's own rules, and the mistakes that students make."""

from solver.marking.marked import Item, Marked
from solver.marking.slips import Slip, slips

__all__ = ["Item", "Marked", "Slip", "slips"]
