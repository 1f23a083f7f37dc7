class Failure(Exception):
    """A command can't go on. `fiweb` prints the message, with no traceback, and exits with 1."""
