"""Laying questions out as worksheets, keys, slides and lessons."""
