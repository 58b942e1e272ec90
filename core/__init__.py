"""The evaluation: splits, folds and their scores, the leaks, and the runtime that caches them."""
