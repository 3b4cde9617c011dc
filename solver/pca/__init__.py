"""The rules of PCA, a file per stage, and the planner that chains them."""
