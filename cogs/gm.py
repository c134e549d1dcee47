"""/gm: a GM's hand on the world."""

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.actions import gm_notes, ledger, mercs, roster_import, settlements
from bot.actions.clock import advance
from bot.actions.stories import writing
from bot.formats import roster
from bot.rulesets.middenhjem import map_removals
from bot.rulesets.middenhjem.travel import charting, marching
from bot.rulesets.middenhjem.world import lord_edits, lords
from bot.ui.interactions import run, run_form, run_upload
from bot.ui.options import CompanyName, FieldNames, FieldValues, MercName, RoleName, SettlementName, Suggested
from bot.ui.store_actions import undo

Unit = Transform[str, Suggested(advance.unit_names)]
Size = Transform[str, FieldValues(settlements.fields, "size")]
Land = Transform[str, FieldValues(settlements.fields, "land")]
Training = Transform[str, FieldValues(mercs.editable, "training")]
Equipment = Transform[str, FieldValues(mercs.editable, "equipment")]
Race = Transform[str, FieldValues(mercs.editable, "race")]
Place = Transform[str, Suggested(charting.place_names)]
Terrain = Transform[str, Suggested(marching.terrain_names)]
Ground = Transform[str, Suggested(charting.ground_names)]
Holder = Transform[str, Suggested(charting.holder_names)]
LordName = Transform[str, Suggested(lords.lord_names)]
Subject = Transform[str, Suggested(gm_notes.subjects)]
MercField = Transform[str, FieldNames(mercs.editable)]
MercValue = Transform[str, FieldValues(mercs.editable, "field")]


class GameMaster(commands.GroupCog, name="gm", description="For the campaign's GMs"):
    @app_commands.command()
    async def advance(self, interaction: Interaction, amount: int = 1, unit: Unit | None = None) -> None:
        """GM: move the clock on.

        Args:
            amount: How many; one if left out
            unit: Of what, or to the next event; one step of the calendar if left out
        """
        await run(interaction, advance.advance, amount, unit)

    @app_commands.command()
    async def undo(self, interaction: Interaction, entry: int | None = None) -> None:
        """GM: take back the last action that changed something, or an earlier one.

        Args:
            entry: The number in its card's footer
        """
        await run(interaction, undo.undo, entry)

    @app_commands.command()
    async def money(
        self,
        interaction: Interaction,
        company: CompanyName,
        amount: int,
        note: str | None = None,
        counts: bool | None = None,
    ) -> None:
        """GM: give a company money, or take some.

        Args:
            company: Which one
            amount: How much; negative to take
            note: Why, for the ledger
            counts: Traveller: true for an earning or expense, false for a loan or capital; else a payout asks
        """
        await run(interaction, ledger.grant, company, amount, note, counts)

    @app_commands.command()
    async def settlement(
        self,
        interaction: Interaction,
        name: SettlementName,
        size: Size | None = None,
        land: Land | None = None,
        hostile: bool | None = None,
        remove: bool = False,
    ) -> None:
        """GM: add a place to the map, change one or remove one.

        Args:
            name: A new name, or one on the map
            size: How large it is
            land: Warhammer Quest: the land that it lies in
            hostile: Warhammer Quest: whether nobody would retire here
            remove: Take it off the map instead
        """
        if remove:
            await run(interaction, settlements.remove, name)
        else:
            await run(interaction, settlements.chart, name, {"size": size, "land": land, "hostile": hostile})

    @app_commands.command(extras={"ruleset": "middenhjem"})
    async def route(
        self,
        interaction: Interaction,
        origin: Place,
        destination: Place,
        distance: int | None = None,
        terrain: Terrain | None = None,
        ground: Ground | None = None,
        road: bool | None = None,
        danger: int | None = None,
        force: Holder | None = None,
        remove: bool = False,
    ) -> None:
        """GM: chart the way between two places of Middenhjem, change it or remove it.

        Args:
            origin: One end: a settlement, or any other place
            destination: The other end
            distance: In rôst
            terrain: How good the going is; Average if left out
            ground: What it runs through, which matters to scouts
            road: Whether it is a road
            danger: From 0 to 3: how often a living world puts a foe on it
            force: A hidden force that meets whoever marches it
            remove: Take it off the map instead
        """
        if remove:
            await run(interaction, map_removals.remove_route, origin, destination)
        else:
            survey = charting.Survey(distance, terrain, ground, road, danger)
            await run(interaction, charting.chart, origin, destination, survey, force)

    @app_commands.command(extras={"ruleset": "middenhjem"})
    async def lord(
        self,
        interaction: Interaction,
        name: LordName,
        settlement: SettlementName | None = None,
        company: CompanyName | None = None,
        standing: int | None = None,
        remove: bool = False,
    ) -> None:
        """GM: make a lord of Middenhjem, change or remove one, or set a company's standing with one.

        Args:
            name: A new name with its title, such as Thane Gudmund, or a lord's
            settlement: The settlement that they hold
            company: Whose standing to set
            standing: From -3 to 3
            remove: Remove the lord instead
        """
        if remove:
            await run(interaction, lord_edits.remove, name)
        else:
            await run(interaction, lord_edits.edit, name, settlement, company, standing)

    @app_commands.command()
    async def move(self, interaction: Interaction, company: CompanyName, settlement: SettlementName) -> None:
        """GM: put a company in another place, with no journey.

        Args:
            company: Which one
            settlement: Where
        """
        await run(interaction, settlements.move, company, settlement)

    @app_commands.command()
    async def enlist(
        self,
        interaction: Interaction,
        company: CompanyName,
        role: RoleName,
        name: str | None = None,
        count: int = 1,
        training: Training | None = None,
        equipment: Equipment | None = None,
        ht: int | None = None,
        hp: int | None = None,
        loyalty: int | None = None,
        race: Race | None = None,
        npc: bool | None = None,
        skill: int | None = None,
    ) -> None:
        """GM: add mercenaries to a company, with no search and no fee.

        Args:
            company: Which one
            role: What they are
            name: Their name; drawn from a list if left out
            count: How many
            training: Middenhjem: their training
            equipment: Their equipment
            ht: Middenhjem: their HT
            hp: Middenhjem: their full HP
            loyalty: Their Loyalty; in Middenhjem it is rolled if left out
            race: Middenhjem: their race
            npc: Middenhjem: an NPC who goes along, with no pay and no Loyalty
            skill: Middenhjem: a non-combat hireling's skill
        """
        options = {
            "training": training,
            "equipment": equipment,
            "ht": ht,
            "hp": hp,
            "loyalty": loyalty,
            "race": race,
            "npc": npc,
            "skill": skill,
        }
        await run(interaction, mercs.enlist, company, role, name, count, options)

    @app_commands.command()
    async def edit(self, interaction: Interaction, merc: MercName, field: MercField, value: MercValue) -> None:
        """GM: change something about a mercenary.

        Args:
            merc: Who
            field: What to change
            value: Its new value
        """
        await run(interaction, mercs.edit, merc, field, value)

    @app_commands.command()
    async def note(
        self, interaction: Interaction, text: str, merc: MercName | None = None, about: Subject | None = None
    ) -> None:
        """GM: keep a secret note on a mercenary, a company, a place, a job, a force or a lord.

        Args:
            text: The note, which replaces the old one; a lone - erases it
            merc: The mercenary whom it is on
            about: Or anything else that it is on
        """
        await run(interaction, gm_notes.note, text, merc, about)

    @app_commands.command()
    async def story(
        self,
        interaction: Interaction,
        company: CompanyName | None = None,
        private: bool = False,
        opens: int | None = None,
    ) -> None:
        """GM: tell a story, with choices or as narration. It opens a form.

        Args:
            company: Whom it is for; each company if left out
            private: Keep it to that company and the GMs
            opens: Hold it, unseen, for so many steps of the calendar
        """
        await run_form(interaction, writing.draft, writing.form, company, private, opens)

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, company: CompanyName, file: Attachment) -> None:
        """GM: add the mercenaries of a spreadsheet to a company. It shows them first.

        Args:
            company: Which one
            file: A workbook or CSV file with a column headed Role, and a row for each mercenary
        """
        await run_upload(interaction, file, roster.read, roster_import.import_roster, company)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(GameMaster())
