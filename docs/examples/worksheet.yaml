kind: worksheet
title: Problem set 3
seed: 7
variants: 30
questions:
  - text: Show your working in question 1. The others need *only* an answer.
  - generate: {level: easy}
    parts:
      - {ask: covariance, points: 3}
      - {ask: eigenvalues, points: 3}
      - ask: eigenvectors[PC1]
        points: 2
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
