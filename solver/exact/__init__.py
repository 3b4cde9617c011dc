"""Numbers, tables, polynomials and eigenpairs. No words and no markup."""
