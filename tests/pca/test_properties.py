import random

import pytest

import solver
from tests.support.blemishes import blemishes
from tests.support.line_reader import assert_true, read
from tests.support.random_problems import (
    KINDS,
    assert_agrees_with_numpy,
    random_options,
    random_problem,
)
from tests.support.tools import compile_latex


def sample(p, kind, seed):
    rng = random.Random(f"{p} {kind} {seed}")
    problem = random_problem(rng, p, kind)
    return problem, random_options(rng, problem)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("p", range(1, 7))
def test_random_problems_agree_with_numpy_and_print_no_false_line(p, kind):
    for seed in range(4 if p in (2, 3) else 1):
        problem, options = sample(p, kind, seed)
        solution = solver.solve(**problem, **options)
        assert_agrees_with_numpy(solution, problem, options)
        document = solution.render("latex")
        assert_true(document, options["digits"])
        assert not blemishes(document)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("p", [2, 3, 5])
def test_random_solutions_compile_with_no_overfull_line(p, kind, tmp_path):
    problem, options = sample(p, kind, 0)
    compiled = compile_latex(solver.solve(**problem, **options).render("latex"), tmp_path)
    assert not compiled.overfull


@pytest.mark.parametrize(
    ("true", "false"), [("565", "556"), ("30.3849", "30.3848"), ("201", "210")]
)
def test_the_reader_fails_a_falsified_solution(true, false):
    document = solver.solve("(4,11), (8,4), (13,5), (7,14)").render("latex")
    assert not read(document).false
    assert read(document.replace(true, false, 1)).false
