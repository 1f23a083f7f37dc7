"""Racing a house bot on the same island."""
