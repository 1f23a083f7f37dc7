"""Bot accounts, and the weekly ladder on which they play."""
