"""What a release had under another name. The old name gives the same module or object."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

MOVED = {
    "accounts.adapter": "accounts.sign_in.adapter",
    "accounts.emails": "accounts.mail.addresses",
    "accounts.holdings": "accounts.personal_data.account",
    "accounts.lookalikes": "accounts.names.lookalikes",
    "accounts.passwords": "accounts.sign_in.passwords",
    "accounts.session_store": "accounts.sign_in.session_store",
    "accounts.sessions": "accounts.sign_in.sessions",
    "accounts.verification": "accounts.mail.verification",
    "fiweb.backup.keys": "fiweb.backup.secret_key",
    "fiweb.backup.occupancy": "fiweb.backup.restore_lock",
    "fiweb.breaker": "fiweb.outages.breaker",
    "fiweb.bulk": "fiweb.db.bulk",
    "fiweb.catalogues": "fiweb.i18n.catalogues",
    "fiweb.database": "fiweb.db.config",
    "fiweb.errors": "fiweb.http.error_pages",
    "fiweb.extraction": "fiweb.i18n.extraction",
    "fiweb.failure": "fiweb.cli",
    "fiweb.file_cache": "fiweb.cache.sqlite",
    "fiweb.formats": "fiweb.i18n.formats",
    "fiweb.formats.fi": "fiweb.i18n.formats.fi",
    "fiweb.formats.fi.formats": "fiweb.i18n.formats.fi.formats",
    "fiweb.guard": "fiweb.http.request_limits",
    "fiweb.ids": "fiweb.db.ids",
    "fiweb.limits": "fiweb.http.rate_limits",
    "fiweb.live.publishing": "fiweb.live",
    "fiweb.logs": "fiweb.monitoring.logs",
    "fiweb.monitoring.health": "fiweb.cli.health",
    "fiweb.monitoring.pulses": "fiweb.monitoring.heartbeats",
    "fiweb.monitoring.store": "fiweb.monitoring.heartbeats",
    "fiweb.monitoring.visits": "fiweb.monitoring.current_request",
    "fiweb.monitoring.worker_pulse": "fiweb.monitoring.worker_heartbeat",
    "fiweb.progress": "fiweb.cli.progress",
    "fiweb.refusals": "fiweb.http.refusals",
    "fiweb.replay": "fiweb.cli.replay",
    "fiweb.rows": "fiweb.db.rows",
    "fiweb.serving.broker": "fiweb.queue.file_broker",
    "fiweb.serving.redis_broker": "fiweb.queue.redis_broker",
    "fiweb.serving.twins": "fiweb.queue.dedupe",
    "fiweb.startup": "fiweb.cli.startup",
    "fiweb.storage": "fiweb.http.static_files",
    "fiweb.transactions": "fiweb.db.transactions",
    "games.autoplay": "games.house_bots.autoplay",
    "games.chat.holdings": "games.chat.personal_data",
    "games.chat.ignoring": "games.chat.blocking",
    "games.coach.holdings": "games.coach.personal_data",
    "games.expiry": "games.maintenance.expiry",
    "games.holdings": "games.personal_data",
    "games.integrity": "games.maintenance.integrity",
    "games.newcomers": "games.guests",
    "games.races.sight": "games.races.visibility",
    "games.table": "games.presentation",
    "games.table.chances": "games.presentation.chances",
    "games.table.labels": "games.presentation.labels",
    "games.table.narration": "games.presentation.narration",
    "games.table.presenter": "games.presentation.presenter",
    "games.table.squares": "games.presentation.squares",
    "games.thinking": "games.house_bots.thinking",
    "games.together": "games.multiplayer",
    "games.together.api": "games.api.tables",
    "games.together.bot_seats": "games.multiplayer.bot_seats",
    "games.together.clock": "games.pacing.clock",
    "games.together.company": "games.multiplayer.presenter",
    "games.together.flow": "games.pacing.flow",
    "games.together.forms": "games.multiplayer.forms",
    "games.together.manners": "games.pacing.flood_pauses",
    "games.together.seats": "games.multiplayer.seats",
    "games.together.tasks": "games.multiplayer.tasks",
    "games.together.teammate": "games.multiplayer.bot_teammate",
    "games.together.views": "games.views.tables",
    "games.together.wishes": "games.multiplayer.player_requests",
    "games.words": "games.presentation.words",
    "leaderboards.botladder.holdings": "leaderboards.botladder.personal_data",
    "leaderboards.careers": "leaderboards.ranking.careers",
    "leaderboards.charts": "leaderboards.ranking.charts",
    "leaderboards.counts": "leaderboards.ranking.counts",
    "leaderboards.events.audit": "leaderboards.events.desk.audit",
    "leaderboards.events.brackets": "leaderboards.events.formats.brackets",
    "leaderboards.events.corrections": "leaderboards.events.desk.corrections",
    "leaderboards.events.directing": "leaderboards.events.desk.directing",
    "leaderboards.events.entries": "leaderboards.events.entrants.entries",
    "leaderboards.events.forms": "leaderboards.events.desk.forms",
    "leaderboards.events.holdings": "leaderboards.events.personal_data",
    "leaderboards.events.outcomes": "leaderboards.events.signals",
    "leaderboards.events.pairing": "leaderboards.events.formats.pairing",
    "leaderboards.events.places": "leaderboards.events.standings.places",
    "leaderboards.events.planning": "leaderboards.events.desk.planning",
    "leaderboards.events.presets": "leaderboards.events.desk.presets",
    "leaderboards.events.rosters": "leaderboards.events.entrants.rosters",
    "leaderboards.events.scoring": "leaderboards.events.standings.scoring",
    "leaderboards.events.seasons": "leaderboards.events.formats.seasons",
    "leaderboards.events.seeding": "leaderboards.events.formats.seeding",
    "leaderboards.events.sheets": "leaderboards.events.standings.ordering",
    "leaderboards.events.spreadsheets": "leaderboards.events.desk.import_export",
    "leaderboards.fairplay.holdings": "leaderboards.fairplay.personal_data",
    "leaderboards.friends": "leaderboards.clubs.friends",
    "leaderboards.holdings": "leaderboards.personal_data",
    "leaderboards.integrity": "leaderboards.challenges.integrity",
    "leaderboards.leagues": "leaderboards.clubs.leagues",
    "leaderboards.periods": "leaderboards.ranking.periods",
    "leaderboards.ratings.holdings": "leaderboards.ratings.personal_data",
    "leaderboards.ratings.method": "games.rating_method",
    "leaderboards.results": "leaderboards.challenges.results",
    "leaderboards.scoring": "leaderboards.ranking.scoring",
    "leaderboards.standings": "leaderboards.ranking.standings",
    "leaderboards.tables": "leaderboards.ranking.rows",
    "leaderboards.team_results": "leaderboards.ranking.team_results",
    "leaderboards.team_table": "leaderboards.ranking.team_rows",
    "leaderboards.teams": "leaderboards.challenges.teams",
    "leaderboards.views.leagues": "leaderboards.views.clubs",
}

# Names in a module, which is listed under today's name. A colon leads to another module.
RENAMED = {
    "accounts.mail.verification": {"is_owed": "is_pending"},
    "accounts.personal_data": {"holdings": "app_modules"},
    "fiweb.monitoring.heartbeats": {"Pulse": "Heartbeat"},
    "games.bots.analysis": {
        name: f"games.bots.search.calibration:{name}" for name in ("ODDS_FACTOR", "ODDS_POWER")
    },
    "games.bots.search.planner": {
        name: f"games.bots.search.caution:{name}" for name in ("HURRY", "PATIENCE")
    },
    "games.bots.search.thinker": {"HOPELESS": "games.bots.cautious_captain:HOPELESS"},
    "games.bots.training.selfplay": {"LOST_HASTE": "LOST_POINTS", "LAST_TURN": "SCORE"},
    "games.presentation.presenter": {"Table": "Board"},
    "leaderboards.challenges.teams": {"vet_seat": "check_seat", "vet_start": "check_start"},
    "leaderboards.events.boards": {"park": "unschedule"},
    "leaderboards.events.standings.ordering": {"Sheet": "Standings"},
    "leaderboards.events.views.pages": {
        "projector": "leaderboards.events.views.projector:projector"
    },
    "leaderboards.ranking.rows": {
        "Table": "Leaderboard",
        "ChallengeTable": "ChallengeLeaderboard",
        "StandingsTable": "PeriodLeaderboard",
    },
    "leaderboards.ranking.team_rows": {"TeamTable": "TeamLeaderboard"},
    "leaderboards.ratings.ladder": {"LadderTable": "RatingLadder"},
    "leaderboards.ratings.ledger": {"rate_owed": "rate_pending"},
    "leaderboards.templatetags.leaderboards": {"avatar": "accounts.templatetags.players:avatar"},
    "leaderboards.views.challenges": {"home": "leaderboards.home.views:home"},
    "leaderboards.views.dates": {"Asked": "AskedPeriod"},
    "leaderboards.views.paging": {"table_page": "leaderboard_page"},
}


def _asked_for_as(old: str) -> str:
    """`from old_package import module` looks for the module under the package's new name."""
    package, _, module = old.rpartition(".")
    return f"{MOVED.get(package, package)}.{module}"


_ALIASES = MOVED | {_asked_for_as(old): new for old, new in MOVED.items()}


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = self._find
        super().exec_module(module)

    def _find(self, old: str) -> object:
        if (new := RENAMED[self.name].get(old)) is None:
            raise AttributeError(f"module {self.name!r} has no attribute {old!r}")
        return resolve_name(new if ":" in new else f"{self.name}:{new}")


class OldNames(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if _ALIASES.get(fullname, fullname) != fullname:
            return ModuleSpec(fullname, self)
        spec = PathFinder.find_spec(fullname, path) if fullname in RENAMED else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(fullname, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        # Python hands out whatever stands in sys.modules afterwards.
        sys.modules[module.__name__] = import_module(_ALIASES[module.__name__])


def keep_old_names() -> None:
    # First, or a module of a renamed package would be found there and run a second time.
    if not any(isinstance(finder, OldNames) for finder in sys.meta_path):
        sys.meta_path.insert(0, OldNames())
