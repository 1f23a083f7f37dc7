"""`fiweb backup` and `fiweb restore`. docs/backups.md describes the file."""
