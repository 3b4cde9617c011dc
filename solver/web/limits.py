"""The page's own limits, lower than the reader's. The page shows them; docs/web.md repeats them."""

PROBLEM_BYTES = 1_000_000
"""Of the box, or of a file."""
REQUEST_BYTES = 8_000_000
"""Far more than a problem needs, so that a file that is too large still gets its form back."""
TABLE_NUMBERS = 100_000
ADDRESS_CHARACTERS = 2_000
SECONDS = 30
RUNNING, WAITING = 2, 30
"""Of heavy jobs; and as many again of searches for a mistake."""
THREADS = 2 * (RUNNING + WAITING) + 8
"""More than the two queues can occupy, so that some are always free for light requests."""
SHEET_VARIABLES = 8
SHEET_ROWS = 12
