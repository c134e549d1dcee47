"""Whether an incident fits a company as it now stands, and who and what would be in it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from bot.rules.game import Game
from bot.rulesets.middenhjem.battle.foes import Foes
from bot.rulesets.middenhjem.calendar import calendar_of
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.jobs import Contract, Job
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.records.stories import Cast
from bot.rulesets.middenhjem.troop_types import Troops
from bot.rulesets.middenhjem.whereabouts import contract_of, is_fetching, job_of, site_of
from bot.rulesets.middenhjem.world import bands, feuds, lords, memories, standing
from bot.rulesets.middenhjem.world.cast_effects import familiar
from bot.rulesets.middenhjem.world.incident_tables import BAND_BLANKS, OLD_JOB_BLANKS, IncidentRow
from bot.rulesets.middenhjem.world.story_effects import hirelings
from bot.rulesets.middenhjem.world.tables import World

Blanks = dict[str, str]

_OF_THE_PAST = OLD_JOB_BLANKS | {"fallen", "slain", "met"}


class Neighbour(NamedTuple):
    """A band that is near the company, or has met it."""

    blanks: Blanks
    has_met: bool
    grudge: bool
    beaten: bool


class Fit(NamedTuple):
    """The ways in which an incident can be cast. No die has been thrown for it."""

    row: IncidentRow
    blanks: Blanks  # those that are settled
    mercs: Sequence[Merc]  # who could be in it, if it needs one
    bands: Sequence[Neighbour]
    recalls: bool  # it names someone or something from the company's own past

    @property
    def closeness(self) -> int:
        """Count the ways in which it is about this company: by its past, and by its job or another condition."""
        when = self.row.when
        particular = when.objective or when.trait or when.standing or when.grudge or when.nature or when.chose
        return self.recalls + bool(particular)


class Situation:
    """A company as the incidents see it. Each part is worked out once, and only if some incident asks."""

    def __init__(self, game: Game, company: Company, ended: tuple[Job, Contract] | None = None) -> None:
        """`ended` is a job that has just ended, which still counts as the job in hand."""
        self.game, self.company = game, company
        self.memory = memories.recollection_of(game, company.id)
        contract = contract_of(game, company.id)
        held = (job_of(game, contract), contract) if contract and not is_fetching(game, contract) else None
        work = ended or held
        work = work if work and not work[0].terms.judged else None
        self.job = work[0] if work else None
        self.contract = work[1] if work else None
        self._foe_is_ahead = not ended and self.contract is not None and self.contract.meeting == "ahead"
        self._land = lords.land_of(game, company)
        self._lord = (self.job and lords.patron_of(game, self.job)) or lords.lord_of(game, self._land)
        self._standing = standing.record_of(game, company.id, self._lord) if self._lord else None
        self._foes = game.rules(Foes).foes.keys() - bands.gone(game)

    @cached_property
    def _blanks(self) -> Blanks:
        job = self.job
        found = {
            "company": self.company.name,
            "place": self._land and self.game.get(Settlement, self._land).name,
            "lord": self._lord and self._lord.name,
            "job": job and job.name,
            "site": job and site_of(self.game, job),
            "foe": job and job.opposition.rumour and job.opposition.rumour.name,
        }
        return {blank: name for blank, name in found.items() if isinstance(name, str)}

    @cached_property
    def _mercs(self) -> list[Merc]:
        """Those whom an incident can be about. The badly hurt are left in peace, since its wound could kill them."""
        return [merc for merc in hirelings(self.game, self.company.id) if merc.fights and 2 * merc.hp_left > merc.hp]

    @cached_property
    def _fallen(self) -> list[str]:
        """The latest few of its dead."""
        dead = [merc.name for merc in self.game.of(Merc, self.company.id) if merc.status == "dead"]
        return dead[-self.game.rules(World).incidents.jobs_remembered :]

    @cached_property
    def _old_jobs(self) -> list[Cast]:
        """The finished jobs, but for any at the site of the job in hand."""
        return [done for done in self.memory.finished if done.blanks.get("old_site") != self._blanks.get("site")]

    @cached_property
    def _neighbours(self) -> list[Neighbour]:
        game, found = self.game, []
        near = {band.id for band in bands.near(game, self._land)}
        for band in bands.living(game):
            feud, blanks = feuds.feud_between(game, self.company.id, band), {"band": band.foe, "leader": band.leader}
            last = feud.last if feud and feud.last and feud.last.leader == band.leader else None
            blanks |= {"met": last.where} if last else {}
            slain = [blow.name for blow in (feud.slain if feud else ()) if blow.leader == band.leader]
            blanks |= {"slain": slain[-1]} if slain else {}
            if band.taken is None and (feud or band.id in near):
                grudge = feud is not None and feud.grudge is not None
                found.append(Neighbour(blanks, feud is not None, grudge, last is not None and last.won))
        return found

    def fit(self, row: IncidentRow, earlier: Cast | None = None) -> Fit | None:
        """See how an incident could be cast, if it fits. One that follows from an `earlier` one keeps its names."""
        if not self._meets_the_conditions(row):
            return None
        earlier = earlier or self.memory.choices.get(row.when.chose or "")
        blanks = self._blanks | dict(earlier.blanks) if earlier else self._blanks
        mercs = self._mercs_for(row, earlier) if "merc" in row.needs else []
        neighbours = self._bands_for(row, earlier) if row.needs & BAND_BLANKS else []
        can_fill = {
            "merc": mercs,
            "fallen": "fallen" in row.needs and ("fallen" in blanks or self._fallen),
            **dict.fromkeys(row.needs & BAND_BLANKS, neighbours),
            **dict.fromkeys(row.needs & OLD_JOB_BLANKS, "old_job" in blanks or self._old_jobs),
        }
        if not all(can_fill.get(blank, blank in blanks) for blank in row.needs):
            return None
        recalls = (
            earlier
            or row.shown & _OF_THE_PAST
            or ("merc" in row.shown and row.when.ukes)
            or ("lord" in row.shown and self._standing)
            or (row.shown & BAND_BLANKS and neighbours[0].has_met)
        )
        return Fit(row, blanks, mercs, neighbours, bool(recalls))

    def _meets_the_conditions(self, row: IncidentRow) -> bool:
        when, level = row.when, self._standing.level if self._standing else 0
        return not (
            (when.objective and not (self.job and self.job.objective == when.objective))
            or (when.trait and not (self._lord and self._lord.trait == when.trait))
            or (when.standing and not when.standing[0] <= level <= when.standing[1])
            or (when.chose and when.chose not in self.memory.choices)
            or (row.has_edge and not self._foe_is_ahead)
            or not row.foes <= self._foes
            or not row.recruits <= self.game.rules(Troops).types.keys()
        )

    def _mercs_for(self, row: IncidentRow, earlier: Cast | None) -> list[Merc]:
        if earlier and earlier.merc:
            return [merc for merc in self._mercs if merc.id == earlier.merc]
        since = self.game.minute - row.when.ukes * calendar_of(self.game).uke
        return [merc for merc in self._mercs if merc.signed <= since and row.when.nature in (None, merc.nature)]

    def _bands_for(self, row: IncidentRow, earlier: Cast | None) -> list[Neighbour]:
        """The bands that fit. If the company has met any of those, only such."""
        leader, when = earlier and earlier.blanks.get("leader"), row.when
        fitting = [
            one
            for one in self._neighbours
            if one.grudge >= when.grudge
            and one.beaten >= when.beaten
            and row.needs & BAND_BLANKS <= one.blanks.keys()
            and leader in (None, one.blanks["leader"])
        ]
        return [one for one in fitting if one.has_met] or fitting

    def cast(self, fit: Fit) -> Cast:
        """Draw who and what is in an incident."""
        pick, blanks = self.game.dice.pick, dict(fit.blanks)
        merc = pick(fit.mercs) if fit.mercs else None
        if merc:
            blanks["merc"] = familiar(merc)
        if fit.bands:
            blanks |= pick(fit.bands).blanks
        if "fallen" in fit.row.needs - blanks.keys():
            blanks["fallen"] = pick(self._fallen)
        if OLD_JOB_BLANKS & fit.row.needs - blanks.keys():
            blanks |= pick(self._old_jobs).blanks
        return Cast(blanks=blanks, merc=merc.id if merc else None)
