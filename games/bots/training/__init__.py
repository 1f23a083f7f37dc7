"""Scripts that make the bots' weights. Nothing here runs on the site."""
