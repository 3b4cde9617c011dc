"""The hand algebra behind eigenvalues and eigenvectors, written out line by line."""
