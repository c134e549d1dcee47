"""The numbers of first aid, surgery and recovery."""

from collections.abc import Iterable

from bot.rules.frozen import Frozen
from bot.rules.report import part
from bot.rules.tables import Chapter, Count, Modifier, Table
from bot.rules.text import bold, dotted, signed


class FirstAid(Frozen):
    bandage: Count
    dressing_dice: Count
    dressing_shift: Modifier
    dressing_least: Count
    critical_heals: Count
    critical_harms: Count
    untrained: Modifier


class Depth(Frozen):
    times_hp: Count
    modifier: Modifier


class Surgery(Frozen):
    equipment: Modifier
    repeat: Modifier
    depths: tuple[Depth, ...]
    infection_bonus: Modifier
    infection_harm: Count


class Heals(Frozen):
    margin: Modifier
    hp: Count


class Recovery(Frozen):
    heals: tuple[Heals, ...]
    physician_skill: Count
    physician_bonus: Modifier


class Healing(Chapter):
    file = "healing"

    first_aid: FirstAid
    surgery: Surgery
    recovery: Recovery

    def tables(self) -> Iterable[Table]:
        aid, surgery, recovery = self.first_aid, self.surgery, self.recovery
        yield Table(
            "Healing",
            [
                part(
                    f"{bold('Bandage')} stops bleeding and heals {aid.bandage} HP",
                    f"{bold('Dress')} heals {aid.dressing_dice}d{signed(aid.dressing_shift)}, at least "
                    f"{aid.dressing_least}, the bandage included. A critical success heals {aid.critical_heals}, "
                    f"and a critical failure costs {aid.critical_harms}.",
                    f"In triage an unhurt merc has First Aid {aid.untrained}.",
                    heading="First Aid, once an injury",
                ),
                part(
                    f"{bold('Equipment')} {signed(surgery.equipment)}",
                    f"{bold('Stabilise')} "
                    + dotted(
                        *(f"{signed(depth.modifier)} at −{depth.times_hp}×HP" for depth in surgery.depths),
                        f"{signed(surgery.repeat)} for each earlier attempt",
                    ),
                    f"{bold('Repair')} turns a lasting crippling's months into weeks",
                    f"{bold('Infection')} after each operation unless HT{signed(surgery.infection_bonus)} is made. "
                    f"Then HT each deluke: a failure costs {surgery.infection_harm} HP, and a success ends it.",
                    heading="Surgery",
                ),
                part(
                    dotted(*(f"HT made by {row.margin}: {bold(f'{row.hp} HP')}" for row in recovery.heals)),
                    f"{signed(recovery.physician_bonus)} with Physician {recovery.physician_skill} or more",
                    heading="Each deluke of rest and food",
                ),
            ],
        )
