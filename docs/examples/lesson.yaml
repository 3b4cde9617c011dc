# But for exercise 3, a common exam problem, the numbers are those of "A Complete Two-Variable
# PCA Calculation", a tutorial for Exam PA.
kind: lesson
title: Principal components by hand
questions:
  - text: >
      All three examples are small enough for pencil and paper. Try each step yourself
      before you read it.
  - title: Eigenvalues with surds
    data: (1, 2), (-1, 0), (0, -2)
  - text: >
      Those data came already centered. The next do not, and their variables pull in
      *opposite* directions, so every sign matters.
  - title: A negative covariance
    data: (0, 0), (2, 0), (0, 1)
  - title: Points on a line
    data: (1, 1), (0, 0), (-1, -1)
exercises:
  - data: (1, 0), (0, 1)
  - covariance: [[4, 2], [2, 4]]
    ask: [eigenvalues, eigenvectors, proportions]
  - data: (4, 11), (8, 4), (13, 5), (7, 14)
    parts:
      - ask: covariance
      - ask: eigenvalues
      - ask: scores[PC1]
  - centered_observation: (2, -1)
    eigenvectors: {PC1: [1, 0]}
    eigenvalues: [3, 1]
    ask: observation_scores[PC1], proportions[PC1]
  - centered_observation: (3, 1)
    eigenvectors: {PC1: [1/sqrt(2), 1/sqrt(2)], PC2: [1/sqrt(2), -1/sqrt(2)]}
    eigenvalues: [4, 1]
    ask: [observation_scores, total_variance, proportions]
