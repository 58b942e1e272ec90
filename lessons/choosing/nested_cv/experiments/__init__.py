"""The simulations behind the steps (`search` and `tuning`), and behind each topic."""
