"""The search and the evaluation behind `deckhand` and `mate`, in plain Python."""
