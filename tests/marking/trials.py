"""The simulated student's work put through the checker: right, with a mistake, and with a slip."""

import random
from collections import Counter

import numpy as np

import solver
from tests.marking.student import ORDER, Habits, Student, mistakes_for, random_problem


def first_change(wrong, right):
    """The first step whose digits differ, where a reversed eigenvector is no difference."""
    unit = 10.0**-wrong.habits.places
    for name in (name for name in ORDER if name in wrong.work):
        x, y = wrong.work[name], right.work.get(name)
        if y is None or x.ndim != y.ndim or (x.shape != y.shape and name != "proportions"):
            return name
        if name == "eigenvectors":
            if not all(np.allclose(u, v) or np.allclose(u, -v) for u, v in zip(x, y)):
                return name
            if not np.allclose(x, y):
                return None
        elif np.abs(x - y[: len(x)]).max() > unit / 2:
            return name
    return None


def slip(rng, places):
    """One entry is miscopied: a digit is changed, or it is off by some amount."""
    place, amount = rng.random(), rng.choice((-1, 1)) * rng.randint(3, 10 ** rng.randint(1, places))

    def spoil(x):
        x = x.copy()
        x.flat[int(place * x.size)] += amount * 10.0**-places
        return x

    return spoil


def trial(seed, tally, failures):
    rng = random.Random(seed)
    problem, habits = random_problem(rng), Habits.random(rng)
    right = Student(problem, habits)

    def count(name, is_good, student, names=ORDER):
        tally[name, "tried"] += 1
        tally[name, "good"] += is_good
        if not is_good:
            failures.append((name, seed, student.mistake, problem, student.answers(names)))

    count("right work passed", solver.check(problem, right.answers()).correct, right)
    some = [name for name in right.work if rng.random() < 0.35] or [*right.work][-1:]
    passed = solver.check(problem, right.answers(some)).correct
    count("right work passed, with steps left out", passed, right, some)

    mistake = rng.choice(mistakes_for(len(problem["data"][0]), problem["standardize"]))
    wrong = Student(problem, habits, mistake)
    if step := first_change(wrong, right):
        report = solver.check(problem, wrong.answers())
        count("first wrong step found", report.first_error == step, wrong)
        count("mistake named", any(mistake in item.mistakes for item in report.items), wrong)
        later = [item for item in report.items if ORDER.index(item.quantity) > ORDER.index(step)]
        followed = all(item.verdict in ("correct", "follows") for item in later)
        count("later work followed through", followed or report.first_error != step, wrong)

    step = rng.choice([*right.work])
    slipped = Student(problem, habits, slip=(step, slip(rng, habits.places)))
    for name, names in (("slip left unnamed", ORDER), ("lone slip left unnamed", [step])):
        items = solver.check(problem, slipped.answers(names)).items
        named = any(item.mistakes for item in items if item.quantity == step)
        count(name, not named, slipped, names)


def rates(seeds):
    """For each measure, (good, tried); and the trials that were not good."""
    tally, failures = Counter(), []
    for seed in seeds:
        trial(seed, tally, failures)
    names = dict.fromkeys(name for name, _ in tally)
    return {name: (tally[name, "good"], tally[name, "tried"]) for name in names}, failures
