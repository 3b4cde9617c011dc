"""The page's own limits, lower than the reader's. The page shows them; docs/web.md repeats them."""

PROBLEM_BYTES = 1_000_000
"""Of the box, or of a file."""
REQUEST_BYTES = 8_000_000
"""Far more than a problem needs, so that a file that is too large still gets its form back."""
TABLE_NUMBERS = 100_000
ADDRESS_CHARACTERS = 2_000
SECONDS = 30
HEAVY_RUNNING = 2
HEAVY_WAITING = 22
THREADS = 32
"""More than heavy requests can occupy, so that some are always free for light ones."""
SHEET_VARIABLES = 8
SHEET_ROWS = 12
