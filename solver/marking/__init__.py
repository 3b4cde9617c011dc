"""Checking a hand calculation by the solver's own rules, and the mistakes that students make."""

from solver.marking.checking import mark, require_markable
from solver.marking.classes import MarkedClass
from solver.marking.marked import Item, Marked
from solver.marking.sheet import blank_sheet
from solver.marking.slips import Slip, slips

__all__ = [
    "Item",
    "Marked",
    "MarkedClass",
    "Slip",
    "blank_sheet",
    "mark",
    "require_markable",
    "slips",
]
