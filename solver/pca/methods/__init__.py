"""Other routes to the same components. Each is a few rules that go before the eigenvalue rules."""
