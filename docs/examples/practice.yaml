# pca-solver build docs/examples/practice.yaml -o output/practice.html
kind: practice
title: Practice with principal components
seed: 3
variants: 5
questions:
  - title: The whole calculation
    generate: {variables: 2, level: easy}
    parts:
      - covariance
      - eigenvalues
      - eigenvectors[PC1]
      - proportions[PC1]

  - text: The rest start from a *covariance matrix*, so there is nothing to center.

  - title: The first direction
    generate: {form: covariance, level: hard}
    ask: eigenvectors[PC1]
    style: choice

  - title: True or false
    generate: {form: covariance}
    style: statements
