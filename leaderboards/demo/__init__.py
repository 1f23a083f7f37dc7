"""`fiweb demo`: a made-up past for an empty site, played by bots through the usual services."""
