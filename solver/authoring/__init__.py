"""Problems with nice numbers, and course material.

`coursefile` reads a course into a `plan`, for which `numbers` draws the generated problems.
`asking` solves each question into the `model`, and `building` has `pages` or `quiz` lay it out.
"""
