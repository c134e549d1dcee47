"""Import paths and names that were released, and where they are now. Sellsword itself uses none of them."""

import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NamedTuple

MIDDENHJEM = "bot.rulesets.middenhjem"
BATTLE = f"{MIDDENHJEM}.battle"


class Now(NamedTuple):
    """Where a released module's names are: in any of some modules, and some under another name."""

    modules: Sequence[str]
    renamed: dict[str, str] = {}


ALIASES: dict[str, Now] = {
    "bot.formats.gcs": Now([f"{MIDDENHJEM}.roster.gcs"]),
    "bot.formats.sector": Now(["bot.rulesets.traveller.sector"]),
    "bot.rules.access": Now(["bot.actions.access"]),
    "bot.rules.archive": Now(["bot.formats.rows"]),
    "bot.rules.audit": Now(["bot.actions.audit"]),
    "bot.rules.campaign": Now(["bot.actions.campaign"]),
    "bot.rules.clock": Now(["bot.actions.clock.advance"]),
    "bot.rules.companies": Now(["bot.actions.companies"]),
    "bot.rules.game": Now(["bot.rules.game"], {"Caller": "Actor"}),
    "bot.rules.house_changes": Now(["bot.actions.house_rules.differences"]),
    "bot.rules.house_rules": Now(["bot.actions.house_rules.adoption"]),
    "bot.rules.house_tables": Now(["bot.actions.house_rules.tables"], {"shape_at": "allowed_at"}),
    "bot.rules.house_upload": Now(["bot.actions.house_rules.upload"]),
    "bot.rules.ledger": Now(["bot.actions.ledger"]),
    "bot.rules.mercs": Now(["bot.actions.mercs"]),
    "bot.rules.middenhjem": Now([MIDDENHJEM]),
    "bot.rules.middenhjem.baggage": Now([f"{MIDDENHJEM}.travel.baggage"]),
    "bot.rules.middenhjem.battle": Now([BATTLE]),
    "bot.rules.middenhjem.battle.approach": Now([f"{BATTLE}.field.approach"]),
    "bot.rules.middenhjem.battle.contact": Now([f"{BATTLE}.actions.contact", f"{BATTLE}.actions.desk"]),
    "bot.rules.middenhjem.battle.desk": Now([f"{BATTLE}.actions.desk"]),
    "bot.rules.middenhjem.battle.drafts": Now(
        [f"{BATTLE}.actions.desk", f"{BATTLE}.steps.drafts", f"{BATTLE}.actions.commanding"]
    ),
    "bot.rules.middenhjem.battle.endings": Now(
        [
            f"{BATTLE}.steps.endings",
            f"{BATTLE}.actions.captives",
            f"{BATTLE}.actions.contact",
            f"{BATTLE}.cards.pieces",
            f"{BATTLE}.released",
        ]
    ),
    "bot.rules.middenhjem.battle.forces": Now([f"{BATTLE}.actions.forces"]),
    "bot.rules.middenhjem.battle.history": Now([f"{BATTLE}.actions.history"]),
    "bot.rules.middenhjem.battle.intelligence": Now(
        [f"{BATTLE}.released", f"{BATTLE}.cards.pieces", f"{BATTLE}.field.intelligence"]
    ),
    "bot.rules.middenhjem.battle.line": Now(
        [f"{BATTLE}.field.line", f"{MIDDENHJEM}.troop_types"], {"standing": "upright"}
    ),
    "bot.rules.middenhjem.battle.misfortunes": Now([f"{BATTLE}.field.misfortunes"]),
    "bot.rules.middenhjem.battle.orders": Now([f"{BATTLE}.actions.desk"]),
    "bot.rules.middenhjem.battle.posts": Now(
        [f"{BATTLE}.actions.commanding", f"{BATTLE}.steps.sides", f"{BATTLE}.cards.waits"]
    ),
    "bot.rules.middenhjem.battle.ranks": Now(
        [f"{BATTLE}.actions.desk", f"{BATTLE}.cards.desk", f"{BATTLE}.steps.ranks"], {"show": "show_ranks"}
    ),
    "bot.rules.middenhjem.battle.recon": Now([f"{BATTLE}.field.recon"]),
    "bot.rules.middenhjem.battle.records": Now([f"{MIDDENHJEM}.records.battle"]),
    "bot.rules.middenhjem.battle.rounds": Now([f"{BATTLE}.released"]),
    "bot.rules.middenhjem.battle.scenes": Now(
        [
            f"{BATTLE}.cards.pieces",
            f"{BATTLE}.actions.desk",
            "bot.rules.report",
            "bot.rules.text",
            f"{BATTLE}.field.line",
        ]
    ),
    "bot.rules.middenhjem.battle.strategies": Now([f"{BATTLE}.field.strategies"]),
    "bot.rules.middenhjem.battle.strength": Now([f"{BATTLE}.field.strength"]),
    "bot.rules.middenhjem.battle.tables": Now([f"{BATTLE}.field.tables"]),
    "bot.rules.middenhjem.battle.targets": Now(
        [f"{BATTLE}.steps.targets", f"{BATTLE}.actions.desk"], {"show": "show_targets"}
    ),
    "bot.rules.middenhjem.calendar": Now([f"{MIDDENHJEM}.calendar"]),
    "bot.rules.middenhjem.healing": Now([f"{MIDDENHJEM}.health.infirmary"], {"treatments": "treatment_buttons"}),
    "bot.rules.middenhjem.jobs": Now(
        [
            f"{MIDDENHJEM}.jobs.contracts",
            f"{MIDDENHJEM}.jobs.boards",
            f"{MIDDENHJEM}.jobs.search",
            f"{MIDDENHJEM}.jobs.notices",
            f"{MIDDENHJEM}.jobs.work",
        ]
    ),
    "bot.rules.middenhjem.light": Now([f"{MIDDENHJEM}.light", f"{MIDDENHJEM}.records.battle"]),
    "bot.rules.middenhjem.loyalty": Now([f"{MIDDENHJEM}.loyalty"]),
    "bot.rules.middenhjem.medicine": Now([f"{MIDDENHJEM}.health.treatments", f"{MIDDENHJEM}.health.tables"]),
    "bot.rules.middenhjem.offers": Now(
        [
            f"{MIDDENHJEM}.jobs.notices",
            f"{MIDDENHJEM}.jobs.tables",
            f"{MIDDENHJEM}.whereabouts",
            f"{MIDDENHJEM}.records.jobs",
            f"{MIDDENHJEM}.travel.journeys",
        ]
    ),
    "bot.rules.middenhjem.pace": Now(
        [f"{MIDDENHJEM}.travel.pace", f"{MIDDENHJEM}.records.places", f"{MIDDENHJEM}.whereabouts"]
    ),
    "bot.rules.middenhjem.pay": Now([f"{MIDDENHJEM}.roster.pay"]),
    "bot.rules.middenhjem.records": Now([f"{MIDDENHJEM}.records.company", f"{MIDDENHJEM}.records.places"]),
    "bot.rules.middenhjem.recovery": Now([f"{MIDDENHJEM}.health.over_time"]),
    "bot.rules.middenhjem.recruiting": Now([f"{MIDDENHJEM}.roster.recruiting", f"{MIDDENHJEM}.roster.roles"]),
    "bot.rules.middenhjem.rolls": Now([f"{MIDDENHJEM}.rolls"]),
    "bot.rules.middenhjem.routes": Now([f"{MIDDENHJEM}.travel.routes", f"{MIDDENHJEM}.records.places"]),
    "bot.rules.middenhjem.ruleset": Now([f"{MIDDENHJEM}.ruleset"]),
    "bot.rules.middenhjem.settings": Now([f"{MIDDENHJEM}.settings"]),
    "bot.rules.middenhjem.sheet_import": Now([f"{MIDDENHJEM}.roster.sheet_import"]),
    "bot.rules.middenhjem.standing": Now([f"{MIDDENHJEM}.cards"], {"standing": "overview"}),
    "bot.rules.middenhjem.ticks": Now([f"{MIDDENHJEM}.ticks"]),
    "bot.rules.middenhjem.traits": Now([f"{MIDDENHJEM}.roster.traits"]),
    "bot.rules.middenhjem.travel": Now(
        [
            f"{MIDDENHJEM}.travel.marching",
            f"{MIDDENHJEM}.travel.journeys",
            f"{MIDDENHJEM}.records.places",
            f"{MIDDENHJEM}.travel.estimates",
        ]
    ),
    "bot.rules.middenhjem.troop": Now([f"{MIDDENHJEM}.roster.personnel"]),
    "bot.rules.middenhjem.troops": Now([f"{MIDDENHJEM}.troop_types", f"{MIDDENHJEM}.money"]),
    "bot.rules.middenhjem.weather": Now([f"{MIDDENHJEM}.weather"]),
    "bot.rules.middenhjem.whereabouts": Now([f"{MIDDENHJEM}.whereabouts"]),
    "bot.rules.middenhjem.wounds": Now([f"{MIDDENHJEM}.health.wounds"]),
    "bot.rules.reference": Now(["bot.actions.reference"]),
    "bot.rules.roster_import": Now(["bot.actions.roster_import"]),
    "bot.rules.schedule": Now(["bot.actions.clock.schedule"]),
    "bot.rules.settlements": Now(["bot.actions.settlements"]),
    "bot.rules.shapes": Now(["bot.actions.house_rules.allowed_values"], {"Shape": "Allowed"}),
    "bot.rules.sheets": Now(["bot.actions.sheets"]),
    "bot.rules.times": Now(["bot.actions.clock.real_time"]),
    "bot.rules.traveller": Now(["bot.rulesets.traveller"]),
    "bot.rules.traveller.calendar": Now(["bot.rulesets.traveller.calendar"]),
    "bot.rules.traveller.charts": Now(["bot.rulesets.traveller.star_map"]),
    "bot.rules.traveller.pay": Now(["bot.rulesets.traveller.force.pay"]),
    "bot.rules.traveller.payouts": Now(["bot.rulesets.traveller.force.payouts"]),
    "bot.rules.traveller.personnel": Now(
        ["bot.rulesets.traveller.force.personnel", "bot.rulesets.traveller.force.selection"]
    ),
    "bot.rules.traveller.ranks": Now(["bot.rulesets.traveller.force.ranks"]),
    "bot.rules.traveller.records": Now(["bot.rulesets.traveller.records"]),
    "bot.rules.traveller.recruiting": Now(["bot.rulesets.traveller.recruiting"]),
    "bot.rules.traveller.recruits": Now(
        ["bot.rulesets.traveller.force.recruits", "bot.rulesets.traveller.force.own_types"]
    ),
    "bot.rules.traveller.roster": Now(["bot.rulesets.traveller.force.roster"]),
    "bot.rules.traveller.ruleset": Now(["bot.rulesets.traveller.ruleset"]),
    "bot.rules.traveller.signing": Now(["bot.rulesets.traveller.signing"]),
    "bot.rules.traveller.skills": Now(["bot.rulesets.traveller.skills"]),
    "bot.rules.traveller.uwp": Now(["bot.rulesets.traveller.uwp"]),
    "bot.rules.traveller.words": Now(["bot.rulesets.traveller.words", "bot.rules.text"]),
    "bot.rules.traveller.worlds": Now(["bot.rulesets.traveller.worlds"]),
    "bot.rules.whq": Now(["bot.rulesets.whq"]),
    "bot.rules.whq.books": Now(["bot.rulesets.whq.wounds_and_gold"]),
    "bot.rules.whq.cards": Now(["bot.rulesets.whq.cards"], {"standing": "overview"}),
    "bot.rules.whq.characteristics": Now(["bot.rulesets.whq.hiring.characteristics"]),
    "bot.rules.whq.dungeon": Now(["bot.rulesets.whq.dungeon", "bot.rulesets.whq.fees"]),
    "bot.rules.whq.hiring": Now(["bot.rulesets.whq.hiring.alehouse"]),
    "bot.rules.whq.muster": Now(["bot.rulesets.whq.enlisting"]),
    "bot.rules.whq.party": Now(["bot.rulesets.whq.party"]),
    "bot.rules.whq.potions": Now(["bot.rulesets.whq.hiring.potions"]),
    "bot.rules.whq.profiles": Now(["bot.rulesets.whq.profiles"]),
    "bot.rules.whq.records": Now(["bot.rulesets.whq.records"]),
    "bot.rules.whq.rolls": Now(["bot.rulesets.whq.rolls"]),
    "bot.rules.whq.ruleset": Now(["bot.rulesets.whq.ruleset"]),
    "bot.rules.whq.settings": Now(["bot.rulesets.whq.settings"]),
    "bot.rules.whq.settlements": Now(["bot.rulesets.whq.settlement_days"]),
    "bot.rules.whq.travel": Now(["bot.rulesets.whq.travel"]),
    "bot.rules.whq.warriors": Now(["bot.rulesets.whq.warriors"]),
    "bot.rules.whq.world": Now(["bot.rulesets.whq.world"]),
    "bot.ui.desk": Now(["bot.ui.transaction"], {"Desk": "Transaction"}),
    "bot.ui.errands": Now(["bot.ui.store_actions"]),
    "bot.ui.errands.books": Now(
        ["bot.ui.store_actions.log", "bot.ui.store_actions.ledger_pages", "bot.ui.store_actions.undo"]
    ),
    "bot.ui.errands.campaigns": Now(["bot.ui.store_actions.campaigns"]),
    "bot.ui.errands.exports": Now(["bot.ui.store_actions.exports", "bot.ui.store_actions.held_uploads"]),
    "bot.ui.errands.spreadsheets": Now(["bot.ui.store_actions.spreadsheets"]),
    "bot.ui.interactions": Now(["bot.ui.interactions"], {"visitor_of": "origin_of"}),
    "bot.ui.visitors": Now(["bot.ui.callers"], {"Visitor": "Origin"}),
}


def _look_up(old: str, name: str) -> Any:
    now = ALIASES[old]
    if name == "__all__":
        found = (known for home in now.modules for known in vars(importlib.import_module(home)))
        own = vars(sys.modules[old])
        return [known for known in {*own, *found, *now.renamed} if not known.startswith("_")]
    for home in () if name.startswith("__") else now.modules:
        names = vars(importlib.import_module(home))
        if (wanted := now.renamed.get(name, name)) in names and not isinstance(names[wanted], ModuleType):
            return names[wanted]
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _Alias(Loader):
    """Loads the module that still lies at a released path, if one does, and sends other names on."""

    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        vars(module)["__getattr__"] = partial(_look_up, module.__name__)


class Finder(MetaPathFinder):
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in ALIASES:
            return None
        spec = PathFinder.find_spec(name, path)
        if not spec or not spec.loader:  # a folder with nothing but stale bytecode has no loader
            return ModuleSpec(name, _Alias(None), is_package=any(old.startswith(f"{name}.") for old in ALIASES))
        spec.loader = _Alias(spec.loader)
        return spec
