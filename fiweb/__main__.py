import sys

from fiweb.cli import main

sys.exit(main())
