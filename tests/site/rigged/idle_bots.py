"""Settings for a site whose bots no test looks at, so that they take no processor time."""

from fiweb.settings import *  # noqa: F403
from games.house_bots import thinking

SEEDS_AT_SHORT_NOTICE = 0  # the first daily opens at once, uncertified
thinking.search.start_loading = lambda: None  # captain stays "not ready", and so prepares no daily
thinking.search.load_if_compiled = lambda: None
