# pca-solver build docs/examples/quiz.yaml -o output/moodle.xml -o output/canvas.zip -o output/anki.tsv
kind: quiz
title: Principal components, week 6
seed: 6
variants: 10
questions:
  - text: You may use a calculator. Each question has its own numbers.

  - title: From data to variances
    generate: {variables: 2, level: easy}
    parts:
      - {ask: covariance, points: 3}
      - {ask: eigenvalues, points: 2}
      - {ask: "eigenvectors[PC1]", style: choice, points: 2}

  - title: Variance explained
    generate: {form: covariance, level: hard}
    ask: proportions[PC1]
    points: 2

  - title: A score
    generate: {variables: 2, level: easy}
    ask: scores[1, PC1]
    style: choice

  - title: True or false
    generate: {form: covariance}
    style: statements

  - title: Height and weight
    variables: [height, weight]
    covariance: [[14, -11], [-11, 23]]
    text: Show your working. It is marked by hand.
    ask: eigenvectors
    style: open
    points: 4
