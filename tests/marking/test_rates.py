"""A short run of the simulated student. tests/benchmarks/marking_rates.py makes a long one."""

import pytest

from tests.marking.trials import rates


@pytest.mark.parametrize("start", range(0, 24, 8))
def test_the_simulated_student_is_marked_rightly(start):
    found, failures = rates(range(start, start + 8))
    assert found["mistake named"][1] > 0
    assert failures == []
