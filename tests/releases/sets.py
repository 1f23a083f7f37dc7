"""What each release has left for later versions to open. make.py adds a set."""

import json
import lzma
from pathlib import Path


class Release:
    def __init__(self, folder):
        self.folder, self.name = folder, folder.name
        self.backup = folder / "backup.fiweb.gz"
        self.facts = json.loads((folder / "facts.json").read_text())

    def unpack_database(self, data_dir):
        packed = (self.folder / "fiweb.sqlite3.xz").read_bytes()
        (data_dir / "fiweb.sqlite3").write_bytes(lzma.decompress(packed))


RELEASES = [Release(path.parent) for path in sorted(Path(__file__).parent.glob("*/facts.json"))]
OLDEST = RELEASES[0]
