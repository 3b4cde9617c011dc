"""Matrices in letters. Only these modules compute with sympy, so they are imported on demand."""
