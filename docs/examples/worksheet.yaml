kind: worksheet
title: Problem set 3
seed: 7
variants: 30
questions:
  - generate: {level: easy}
    parts:
      - {ask: covariance, points: 3}
      - {ask: eigenvalues, points: 3}
      - ask: eigenvectors[PC1]
        points: 2
  - text: Each of the remaining questions has *new* numbers.
  - generate: {level: hard}
    ask: proportions[PC1]
    style: choice
    points: 2
  - generate: {form: missing-loading}
    style: ranges
  - generate: {form: covariance, level: hard}
    ask: eigenvalues
    style: numeric
    points: 2
  - generate: {form: covariance}
    style: statements
    points: 2
