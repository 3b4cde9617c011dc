"""Step-by-step worked solutions for principal component analysis, in exact arithmetic."""
