"""Warhammer Quest, as shared code sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot.rules.calendar import DAY
from bot.rules.digest import Digest
from bot.rules.fields import Field
from bot.rules.game import Game
from bot.rules.matters import Matter
from bot.rules.names import Suggestion
from bot.rules.records import Sheet
from bot.rules.report import Body, Line, Refusal, Report
from bot.rules.ruleset import Dues, Expense, Ruleset, Section, Words
from bot.rules.text import command
from bot.rulesets.whq import cards, dungeon, enlisting, fees, matters, party, profiles, settlement_days, warriors, world
from bot.rulesets.whq.hiring import alehouse
from bot.rulesets.whq.records import Merc, Party, Settlement, Warrior
from bot.rulesets.whq.world import Calendar, World


class WarhammerQuest(Ruleset[Warrior, Merc, Settlement]):
    key = "whq"
    name = "Warhammer Quest"
    words = Words(
        company="Warrior",
        companies="Warriors",
        merc="mercenary",
        mercs="mercenaries",
        treasury="purse",
        captain="owner",
        led="Played",
        found="make",
        payday="fee",
        income="reward",
    )
    sheet_is_the_company = True
    travels_as_one = True
    currency = ("gold", "g", "gp", "gc", "gold piece", "gold pieces", "gold coins", "gold crowns", "crown", "crowns")

    def money(self, amount: int) -> str:
        return world.in_gold(amount)

    def calendar(self, game: Game) -> Calendar:
        return Calendar(game.rules(World))

    def primer(self) -> Sequence[str]:
        return (
            f"Make your Warrior with {command('company found')}, then use {command('sheet set')} for the title. "
            "All Warriors travel as one party.",
            f"In a settlement, {command('hire')} or {command('whq alehouse')} finds a mercenary, and "
            f"{command('whq day')} passes the day.",
            f"{command('whq adventure')} leads into the dungeon and out. Play it on the board, with "
            f"{command('whq traps')}, {command('whq restrain')} and {command('whq order')} for the mercenaries' rolls, "
            f"and {command('whq kill')} and {command('whq wound')} to record their gold and Wounds.",
            f"{command('whq travel')} reaches the next settlement, where rich mercenaries may retire.",
        )

    def begin(self, game: Game) -> None:
        world.add_settlement(game, game.rules(World).first_settlement)

    def purse(self, game: Game) -> int:
        return game.rules(warriors.Warriors).purse

    def founded(self, game: Game, company: Warrior) -> Sequence[Line]:
        return party.join(game, company)

    def disbanded(self, game: Game, company: Warrior) -> Sequence[Line]:
        party.end_alehouse_day(game, company.id)
        return ()

    def standing(self, game: Game, company: Warrior) -> Section:
        return cards.overview(game, company)

    def stats(self, game: Game) -> Sequence[Field]:
        return warriors.stats(game)

    def sheet_lines(self, game: Game, sheet: Sheet) -> Iterable[Line]:
        return warriors.sheet_lines(game, sheet)

    def settlement_fields(self, game: Game) -> Sequence[Field]:
        return world.settlement_fields(game)

    def settle(self, game: Game, name: str) -> Settlement:
        return world.add_settlement(game, name)

    def describe(self, game: Game, settlement: Settlement) -> str:
        return world.describe(settlement)

    def unsettle(self, game: Game, settlement: Settlement) -> Sequence[Line]:
        return alehouse.drop_bans(game, settlement)

    def move(self, game: Game, company: Warrior, settlement: Settlement) -> Sequence[Body]:
        if quest := game.one(Party).quest:
            dungeon.come_out(game)
        prisoners, lapsed = party.prisoners(game), party.lapsing_events(game)
        party.relocate(game, settlement)
        return [
            f"{quest} is over." if quest else "",
            "The whole party goes along, and nobody rolls to retire.",
            f"Out of jail: {party.named(prisoners)}." if prisoners else "",
            lapsed,
            fees.notice(game),
        ]

    def roles(self, game: Game) -> Iterable[Suggestion]:
        return profiles.roles(game)

    def hire(self, game: Game, company: Warrior, role: str, skill: str | None, modifier: int) -> Report:
        if skill is not None:
            raise Refusal(f"{self.name} hires with no skill. Leave it out.")
        return alehouse.hire(game, company, role, modifier)

    def merc_fields(self, game: Game) -> Sequence[Field]:
        return enlisting.merc_fields(game)

    def enlist(self, game: Game, company: Warrior, role: str, name: str | None, values: Mapping[str, Any]) -> Merc:
        return enlisting.enlist(game, company.id, profiles.read_title(game, role), name, values)

    def edit(self, game: Game, merc: Merc, key: str, value: Any) -> None:
        enlisting.edit(game, merc, key, value)

    def dismiss(self, game: Game, merc: Merc) -> Sequence[Line]:
        return settlement_days.lay_off(game, merc)

    def roster(self, game: Game, company: Warrior) -> Section:
        return cards.roster(game, company)

    def merc_card(self, game: Game, merc: Merc) -> Section:
        return cards.merc_card(game, merc)

    def time_passed(self, game: Game, since: int, digest: Digest) -> None:
        settlement_days.end_day(game, digest)

    def outlook(self, game: Game, company: Warrior) -> Iterable[Line]:
        yield from cards.outlook(game, company)
        if party.moves_itself(game):
            yield f"Any player can pass the days with {command('whq day')}."

    def matters(self, game: Game, company: Warrior) -> Iterable[Matter]:
        return matters.of_warrior(game, company)

    def timed_matters(self, game: Game, company: Warrior) -> Iterable[Matter]:
        return matters.timed(game, company)

    def dues(self, game: Game, company: Warrior) -> Dues:
        return fees.next_dues(game, company)

    def expenses(self, game: Game, company: Warrior) -> Iterable[Expense]:
        return settlement_days.expenses(game, company)

    def warnings(self, game: Game, until: int) -> Iterable[Line]:
        return cards.warnings(game, (until - game.minute) // DAY)


RULESET = WarhammerQuest()
