"""Reviews of the dailies: whose are made unasked, the par that they go by, and profiles."""
