"""What runs when: the one ordered list of all that listens to the tick, to facts and to questions."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from bot.rules.game import Game
from bot.rulesets.middenhjem import lieutenant, meetings, ticks, weather
from bot.rulesets.middenhjem.battle import encounters
from bot.rulesets.middenhjem.facts import (
    Arrived,
    BattleEnded,
    CaptiveReleased,
    DelukeEnded,
    DelukeGoesOn,
    ForceComes,
    HalfUkeEnded,
    JobEnded,
    JobTaken,
    MercDied,
    MercHurt,
    Message,
    StepBegins,
    TimePassed,
    UkeEnded,
    WorldOpened,
)
from bot.rulesets.middenhjem.health import over_time
from bot.rulesets.middenhjem.jobs import fees, fights, progress, rivals, shares, verdicts
from bot.rulesets.middenhjem.questions import (
    BeforeAccepting,
    FeeShift,
    HiringModifier,
    LocalRelations,
    Qualification,
    RecoveryModifier,
    RumourSought,
    SigningDiscount,
    WhatIsAtStake,
    WhatIsFlown,
    WhatIsSaid,
    WhatLiesBetween,
    WhatRoams,
    WhereAreLairs,
    WhereIsAwaited,
    WhoHoldsWhat,
    WhoIsPatron,
    WhyNotHired,
    WorkSought,
)
from bot.rulesets.middenhjem.roster import pay
from bot.rulesets.middenhjem.saga import pictures, tales, timing, war
from bot.rulesets.middenhjem.ticks import each_company, each_in_the_field
from bot.rulesets.middenhjem.travel import baggage, convoys
from bot.rulesets.middenhjem.veterans import bynames, experience, obituaries, scars
from bot.rulesets.middenhjem.world import (
    favours,
    feuds,
    forces,
    haggling,
    honours,
    incidents,
    lairs,
    lords,
    memories,
    postings,
    raids,
    renown,
    road,
    rumours,
    skies,
    spoils,
    standing,
    tasks,
)

T = TypeVar("T")
M = TypeVar("M", bound=Message[Any])


System = tuple[type[Message[Any]], Callable[[Game, Any], Iterable[Any] | None]]


def on(kind: type[M], listener: Callable[[Game, M], Iterable[Any] | None]) -> System:
    """Pair a kind of message with a listener, so that the type checker can see that they fit."""
    return kind, listener


SYSTEMS = (
    # The tick
    on(StepBegins, war.lose_patience),
    on(StepBegins, lieutenant.take_turns),
    on(StepBegins, each_in_the_field(incidents.take_default)),
    on(TimePassed, lambda game, tick: over_time.pass_hours(game, tick.since, tick.digest)),
    on(DelukeGoesOn, each_company(encounters.play_on)),
    on(DelukeEnded, convoys.drop_stragglers),
    on(DelukeEnded, road.march),
    on(DelukeEnded, each_in_the_field(baggage.charge_rents)),
    on(DelukeEnded, each_company(over_time.end_deluke)),  # before battles, so that a digest warns of each death
    on(DelukeEnded, each_company(scars.end_deluke)),
    on(DelukeEnded, road.bar_the_ways),
    on(DelukeEnded, war.end_deluke),  # after the marches, and before a job can bring another battle
    on(DelukeEnded, rivals.bring_together),  # before the work, which a rival's coming stops
    on(DelukeEnded, progress.end_deluke),
    on(DelukeEnded, each_company(encounters.play_on)),
    on(DelukeEnded, ticks.note_marches),  # after battles, which may turn a company round
    on(DelukeEnded, lambda game, _: weather.end_deluke(game)),
    on(DelukeEnded, skies.change),
    on(DelukeEnded, lambda game, _: lords.succession(game)),
    on(DelukeEnded, lambda game, _: standing.mend(game)),
    on(DelukeEnded, lambda game, _: favours.call_in_debts(game)),
    on(DelukeEnded, lambda game, _: raids.end_deluke(game)),
    on(DelukeEnded, lambda game, _: postings.restock(game)),
    on(DelukeEnded, lambda game, _: postings.post_lair_hunts(game)),
    on(DelukeEnded, lambda game, _: postings.offer_favours(game)),
    on(DelukeEnded, incidents.roll_for_all),
    on(DelukeEnded, each_company(ticks.start_new_deluke)),
    on(HalfUkeEnded, each_company(ticks.reopen_searches)),
    on(UkeEnded, each_in_the_field(pay.payday)),
    on(UkeEnded, each_in_the_field(bynames.payday_passed)),
    on(UkeEnded, war.end_uke),
    # Facts
    on(WorldOpened, war.world_opened),
    on(JobTaken, timing.job_taken),
    on(Arrived, progress.arrived),
    on(BattleEnded, feuds.battle_ended),  # before the company is turned back, or its contract ends
    on(BattleEnded, road.battle_ended),  # while the contract still shows whether the battle was the job's
    on(BattleEnded, obituaries.battle_ended),
    on(BattleEnded, spoils.battle_ended),
    on(BattleEnded, experience.battle_ended),
    on(BattleEnded, bynames.battle_ended),  # once the battle is counted
    on(BattleEnded, verdicts.battle_ended),  # before a beaten company falls back from its site
    on(BattleEnded, shares.battle_ended),
    on(BattleEnded, rivals.battle_ended),
    on(BattleEnded, fights.battle_ended),
    on(BattleEnded, convoys.battle_ended),  # after all that may turn a company round
    on(BattleEnded, forces.battle_ended),
    on(BattleEnded, meetings.battle_ended),
    on(BattleEnded, tales.battle_ended),
    on(BattleEnded, war.battle_ended),  # last, since the epilogues may be written now
    on(JobEnded, tales.job_ended),
    on(JobEnded, favours.job_ended),
    on(JobEnded, renown.job_ended),
    on(JobEnded, standing.job_ended),
    on(JobEnded, incidents.twist),
    on(JobEnded, memories.job_ended),
    on(JobEnded, tasks.job_ended),
    on(MercDied, feuds.merc_died),
    on(CaptiveReleased, feuds.captive_released),
    on(ForceComes, feuds.force_comes),
    on(MercHurt, scars.merc_hurt),
    on(MercDied, fees.merc_died),
    on(MercDied, obituaries.merc_died),
    on(MercDied, tales.merc_died),
    # Questions
    on(WhoHoldsWhat, pictures.who_holds_what),
    on(WhereIsAwaited, timing.where_is_awaited),
    on(BeforeAccepting, haggling.before_accepting),
    on(FeeShift, standing.fee_shift),
    on(FeeShift, haggling.fee_shift),
    on(HiringModifier, standing.hiring_modifier),
    on(HiringModifier, honours.hiring_modifier),
    on(LocalRelations, standing.local_relations),
    on(Qualification, renown.qualification),
    on(RecoveryModifier, honours.recovery_modifier),
    on(SigningDiscount, honours.signing_discount),
    on(WhatIsFlown, honours.what_is_flown),
    on(WhatIsAtStake, fights.at_stake),
    on(WhatIsAtStake, rivals.at_stake),
    on(WhatIsSaid, rumours.what_is_said),
    on(RumourSought, rumours.hearsay),
    on(WhatRoams, road.what_roams),
    on(WhatLiesBetween, feuds.what_lies_between),
    on(WhereAreLairs, lairs.where_are_lairs),
    on(WhoIsPatron, lords.who_is_patron),
    on(WhyNotHired, rivals.why_not_hired),
    on(WhyNotHired, renown.why_not_hired),
    on(WhyNotHired, standing.why_not_hired),
    on(WhyNotHired, haggling.why_not_hired),
    on(WorkSought, standing.no_work),  # first, since the first answer counts
    on(WorkSought, postings.lead),
)


def hear(game: Game, message: Message[T]) -> list[T]:
    """Run each system that listens for this kind of message, and collect the answers."""
    heard = type(message)
    return [answer for kind, listener in SYSTEMS if kind is heard for answer in listener(game, message) or ()]
