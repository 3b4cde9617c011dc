"""What was read, as plain Python values that a test can compare."""

from solver.exact.table import Table
from solver.problem import Key, Symbolic, Typed, Unknown


def plain(value):
    """Lists of floats, with "?" or "?-" for an unknown entry and the term for a symbolic one."""
    if isinstance(value, Table):
        return [[float(x) for x in row] for row in value]
    if isinstance(value, tuple):
        return [plain(x) for x in value]
    if isinstance(value, Unknown):
        return "?-" if value.negative else "?"
    if isinstance(value, Symbolic):
        return value.term
    assert isinstance(value, Typed)
    return float(value.value)


def facts(givens):
    """By name, with the component's number after it: "eigenvalues1"."""
    return {
        key.name + ("" if key.component is None else str(key.component + 1)): plain(value)
        for key, value in givens.items()
    }


def data(problem):
    return plain(problem.givens[Key("data")])


def notes(problem):
    return {note.key.removeprefix("reading/"): dict(note.facts) for note in problem.notes}
