"""A regular package, or the `tests` that a benchmark peer installs would hide this one."""
