"""/battle and /light: Middenhjem's reconnaissance and mass combat."""

from collections.abc import Callable, Iterable
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.rules.game import Game
from bot.rules.names import Suggestion
from bot.rules.report import Refusal
from bot.rulesets.middenhjem import light, skills
from bot.rulesets.middenhjem.battle.actions import (
    commanding,
    contact,
    deeds,
    desk,
    forces,
    history,
    interventions,
    planning,
)
from bot.rulesets.middenhjem.battle.actions.contact import Meeting
from bot.rulesets.middenhjem.battle.field import recon, tempers
from bot.rulesets.middenhjem.battle.field.approach import Camp, GmWord, March, Road
from bot.rulesets.middenhjem.battle.steps import drafts, ranks, targets
from bot.rulesets.middenhjem.battle.steps.deeds import whom_names
from bot.rulesets.middenhjem.records.battle import Aim, Battle, Kind
from bot.ui.interactions import run
from bot.ui.options import CompanyName, FieldValues, Suggested


class AtPost(Suggested):
    """Suggestions for the side that the command would act for."""

    def __init__(self, source: Callable[[Game, Battle, int], Iterable[Suggestion]]) -> None:
        super().__init__(lambda game: ())
        self._at_post = source

    async def suggestions(self, interaction: Interaction, game: Game) -> Iterable[Suggestion]:
        try:
            post = commanding.post_named(game, interaction.namespace.side or None)
        except Refusal:
            return ()
        battle = game.get(Battle, post.battle)
        return self._at_post(game, battle, post.side) if battle.stage == "fighting" else ()


class Whom(Suggested):
    """Those whom the caller's character could strike or shield, by the aim that is chosen."""

    async def suggestions(self, interaction: Interaction, game: Game) -> Iterable[Suggestion]:
        try:
            post = deeds.own_post(game)
        except Refusal:
            return ()
        battle = game.get(Battle, post.battle)
        return whom_names(game, battle, post.side, interaction.namespace.aim) if battle.stage == "fighting" else ()


Person = Transform[str, Whom()]
Skill = Transform[str, Suggested(skills.skill_names)]
Source = Transform[str, Suggested(light.source_names)]
ForceName = Transform[str, Suggested(forces.force_names)]
Band = Transform[str, Suggested(forces.band_names)]
Strength = Transform[str, Suggested(forces.strength_names)]
TroopType = Transform[str, Suggested(forces.troop_names)]
Race = Transform[str, FieldValues(forces.unit_fields, "race")]
Training = Transform[str, FieldValues(forces.unit_fields, "training")]
Equipment = Transform[str, FieldValues(forces.unit_fields, "equipment")]
Classes = Transform[str, FieldValues(forces.unit_fields, "classes")]
Features = Transform[str, FieldValues(forces.unit_fields, "features")]
Temper = Transform[str, Suggested(tempers.temper_names)]
Enemy = Transform[str, Suggested(contact.enemy_names)]
Terrain = Transform[str, Suggested(recon.terrain_names)]
SideName = Transform[str, Suggested(commanding.side_names)]
Strategy = Transform[str, AtPost(drafts.strategy_names)]
Soldier = Transform[str, AtPost(ranks.soldier_names)]
Target = Transform[str, AtPost(targets.target_names)]

_SIDES = {None: None, "company": 0, "enemy": 1}


class Battles(commands.Cog):
    ruleset = "middenhjem"
    battle = app_commands.Group(name="battle", description="Middenhjem: reconnaissance and mass battle")

    @app_commands.command(name="light")
    async def show_light(self, interaction: Interaction, source: Source | None = None) -> None:
        """The light level now, and what it does to each race's Troop Strength.

        Args:
            source: A light that is carried
        """
        await run(interaction, light.show, source)

    @battle.command()
    async def status(self, interaction: Interaction, side: SideName | None = None) -> None:
        """Your private desk: the line, Risk, targets and strategy.

        Args:
            side: Whose; for a GM, the force's if left out
        """
        await run(interaction, desk.status, side)

    @battle.command()
    async def risk(self, interaction: Interaction, merc: Soldier, risk: int, side: SideName | None = None) -> None:
        """Draft the Risk of one merc, or of a whole role. The line's must sum to zero.

        Args:
            merc: Who
            risk: From −3, at the back, to +3, at the front
            side: Whose; for a GM, the force's if left out
        """
        await run(interaction, planning.set_risk, merc, risk, side)

    @battle.command()
    async def target(self, interaction: Interaction, enemy: Target, side: SideName | None = None) -> None:
        """Draft a target, at the cost of attention to two other enemies.

        Args:
            enemy: A name, again to let go; in an encounter, on foot or mounted; nobody clears them
            side: Whose; for a GM, the force's if left out
        """
        await run(interaction, planning.set_target, enemy, side)

    @battle.command(name="orders")
    async def give_orders(
        self,
        interaction: Interaction,
        strategy: Strategy,
        rally: bool = False,
        desperate: bool = False,
        side: SideName | None = None,
    ) -> None:
        """Give this round's orders. A captain's, deputy's or GM's are sealed, and others' are a draft.

        Args:
            strategy: How to fight
            rally: Take a penalty, to try to bring shirkers back after the round
            desperate: When far behind: a bonus, paid for in casualties
            side: Whose; for a GM, the force's if left out
        """
        await run(interaction, desk.give, strategy, rally, desperate, side)

    @battle.command()
    async def deed(
        self,
        interaction: Interaction,
        aim: Aim,
        skill: Skill,
        whom: Person | None = None,
        what: str = "",
    ) -> None:
        """Your own character tries a deed this round. It is rolled when the round is fought.

        Args:
            aim: Lead for a bonus to Tactics, strike an enemy, or shield a comrade
            skill: Any from your sheet
            whom: The enemy to strike, or the comrade to shield
            what: What you do, in your own words
        """
        await run(interaction, deeds.by_command, aim, skill, whom, what)

    @battle.command()
    async def modifier(self, interaction: Interaction, side: SideName, amount: int, reason: str | None = None) -> None:
        """GM: give a side a bonus or a penalty to Tactics in its next round.

        Args:
            side: Which one
            amount: The modifier; 0 takes one back
            reason: Why, for the round's card
        """
        await run(interaction, interventions.modify, side, amount, reason)

    @battle.command(name="history")
    async def show_history(self, interaction: Interaction) -> None:
        """The rounds of your latest battle, and of earlier ones."""
        await run(interaction, history.latest)

    @battle.command()
    async def force(
        self,
        interaction: Interaction,
        name: ForceName | None = None,
        band: Band | None = None,
        strength: Strength | None = None,
        role: TroopType | None = None,
        count: int | None = None,
        tactics: int | None = None,
        analysis: int | None = None,
        leadership: int | None = None,
        race: Race | None = None,
        training: Training | None = None,
        equipment: Equipment | None = None,
        ht: int | None = None,
        hp: int | None = None,
        classes: Classes | None = None,
        features: Features | None = None,
        hero: str | None = None,
        reputation: bool | None = None,
        seen_as: str | None = None,
        temper: Temper | None = None,
        leader: bool | None = None,
    ) -> None:
        """GM: build a hidden force, whole from a band or a unit at a time, or change one.

        Args:
            name: A new force, or one to add to; the band's if left out
            band: A kind from the table of foes, for a whole force with a leader
            strength: The band's: a TS, or weak, even or strong against your current company
            role: The unit's troop type
            count: How many; one if left out, and 0 removes the unit
            tactics: The commander's Tactics
            analysis: The commander's Intelligence Analysis
            leadership: The commander's Leadership
            race: The unit's race
            training: Its training
            equipment: Its equipment
            ht: Each fighter's HT
            hp: Each fighter's HP; their HT if left out
            classes: Classes beyond the role's, between commas
            features: Terrains that it is at home in, between commas
            hero: A name, which makes the unit one hero; with a band, its leader's name
            reputation: Whether the enemy would recognise that hero
            seen_as: What public cards call the force; "the enemy" if left out
            temper: How it commands itself; a GM gives its orders if left out
            leader: Whether that hero leads the force, which fights worse if they fall
        """
        commander = {
            "tactics": tactics,
            "analysis": analysis,
            "leadership": leadership,
            "seen_as": seen_as,
            "temper": temper,
        }
        traits = {
            "race": race,
            "training": training,
            "equipment": equipment,
            "ht": ht,
            "hp": hp,
            "classes": classes,
            "features": features,
            "hero": hero,
            "reputation": reputation,
            "leader": leader,
        }
        await run(interaction, forces.build, name, role, count, commander, traits, band, strength)

    @battle.command(name="forces")
    async def show_forces(self, interaction: Interaction, name: ForceName | None = None) -> None:
        """GM: list the hidden forces, or look one over and perhaps delete it.

        Args:
            name: Which one
        """
        await run(interaction, forces.show, name)

    @battle.command(name="recon")
    async def reconnoitre(
        self,
        interaction: Interaction,
        company: CompanyName,
        enemy: Enemy,
        terrain: Terrain,
        light: Source | None = None,
        camp: Camp | None = None,
        road: Road | None = None,
        locals: int | None = None,
        defense_bonus: int = 0,
        modifier: int = 0,
        enemy_camp: Camp | None = None,
        enemy_security: bool | None = None,
        enemy_forced: March | None = None,
        enemy_road: Road | None = None,
        enemy_speed: int | None = None,
        enemy_locals: int = 0,
        enemy_defense_bonus: int = 0,
        enemy_modifier: int = 0,
    ) -> None:
        """GM: roll the reconnaissance contest that leads to a battle.

        Args:
            company: Which one
            enemy: A force, or another company
            terrain: Where they meet
            light: A light source on the field
            camp: The company's state; as it really is if left out
            road: The company's use of a road; as it travels if left out
            locals: The company's relations with the locals; by its standing with their lord if left out
            defense_bonus: Of the company's camp, before its Engineer
            modifier: Any other, for the company
            enemy_camp: The enemy's state; a force is moving if left out
            enemy_security: Whether the enemy keeps security; a force does if left out
            enemy_forced: The enemy's forced march, by how its roll went
            enemy_road: The enemy's use of a road
            enemy_speed: In rôst a deluke; from its slowest troops if left out
            enemy_locals: The enemy's relations with the locals
            enemy_defense_bonus: Of the enemy's camp
            enemy_modifier: Any other, for the enemy
        """
        ours = GmWord(camp=camp, road=road, locals=locals, defense_bonus=defense_bonus, modifier=modifier)
        theirs = GmWord(
            camp=enemy_camp,
            security=enemy_security,
            forced=enemy_forced,
            road=enemy_road,
            speed=enemy_speed,
            locals=enemy_locals,
            defense_bonus=enemy_defense_bonus,
            modifier=enemy_modifier,
        )
        await run(interaction, contact.reconnoitre, Meeting(company, enemy, terrain, light, (ours, theirs)))

    @battle.command()
    async def start(
        self,
        interaction: Interaction,
        company: CompanyName,
        enemy: Enemy,
        kind: Kind = "pitched",
        confused: Literal["company", "enemy"] | None = None,
        terrain: Terrain | None = None,
        light: Source | None = None,
        camp: Camp | None = None,
        defense_bonus: int = 0,
        enemy_camp: Camp | None = None,
        enemy_defense_bonus: int = 0,
    ) -> None:
        """GM: begin a battle with no reconnaissance.

        Args:
            company: Which one
            enemy: A force, or another company
            kind: Of battle; pitched if left out
            confused: Who starts confused
            terrain: Where they meet
            light: A light source on the field
            camp: The company's state; as it really is if left out
            defense_bonus: Of the company's camp, before its Engineer
            enemy_camp: The enemy's state; a force is moving if left out
            enemy_defense_bonus: Of the enemy's camp
        """
        words = (
            GmWord(camp=camp, defense_bonus=defense_bonus),
            GmWord(camp=enemy_camp, defense_bonus=enemy_defense_bonus),
        )
        await run(interaction, contact.start, Meeting(company, enemy, terrain, light, words), kind, _SIDES[confused])

    @battle.command()
    async def odds(
        self,
        interaction: Interaction,
        company: CompanyName,
        enemy: Enemy,
        kind: Kind = "pitched",
        confused: Literal["company", "enemy"] | None = None,
        terrain: Terrain | None = None,
        light: Source | None = None,
        camp: Camp | None = None,
        defense_bonus: int = 0,
        enemy_camp: Camp | None = None,
        enemy_defense_bonus: int = 0,
    ) -> None:
        """GM: the chance to win, the likely losses and what makes the edge, with nothing begun.

        Args:
            company: Which one
            enemy: A force, or another company
            kind: Of battle; pitched if left out
            confused: Who would start confused
            terrain: Where they would meet
            light: A light source on the field
            camp: The company's state; as it really is if left out
            defense_bonus: Of the company's camp, before its Engineer
            enemy_camp: The enemy's state; a force is moving if left out
            enemy_defense_bonus: Of the enemy's camp
        """
        words = (
            GmWord(camp=camp, defense_bonus=defense_bonus),
            GmWord(camp=enemy_camp, defense_bonus=enemy_defense_bonus),
        )
        await run(interaction, contact.weigh, Meeting(company, enemy, terrain, light, words), kind, _SIDES[confused])

    @battle.command(name="light")
    async def relight(
        self, interaction: Interaction, source: Source | None = None, side: SideName | None = None
    ) -> None:
        """GM: give a battle the light of the present phase and weather.

        Args:
            source: A light source on the field
            side: One of its sides, if several battles are under way
        """
        await run(interaction, contact.relight, source, side)

    @battle.command()
    async def end(self, interaction: Interaction, side: SideName | None = None) -> None:
        """GM: end a battle, with or without a surrender.

        Args:
            side: One of its sides, if several battles are under way
        """
        await run(interaction, contact.end, side)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Battles())
