kind: slides
title: PCA, step by step
questions:
  - text: |
      # The plan

      1. Center the data and form the covariance matrix $S$.
      2. Solve $\det(S - \lambda I) = 0$ for the variances of the components.
      3. Find a unit eigenvector for each, and project the data on it.
  - title: Reducing two variables to one
    data: (4, 11), (8, 4), (13, 5), (7, 14)
  - title: Your turn
    covariance: [[5, 2], [2, 2]]
    ask: proportions[PC1]
    choices: [60%, 71%, 75%, 86%, 92%]
