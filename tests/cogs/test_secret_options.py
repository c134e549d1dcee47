"""Anyone can read the options of the command that a public reply answers."""

import random

from discord import AppCommandOptionType as Type
from discord import app_commands

from bot.rules.action import ACTIONS
from bot.rules.ruleset import rulesets
from bot.ui.options import ruleset_of_command
from bot.ui.runner import Runner
from tests.archives import exported
from tests.wanderer import plausible

FORCE, HERO = "Zyxglor Host", "Qwyllax"
HIDDEN = {FORCE, HERO}

# Besides these, an option can hold a secret if it suggests a hidden name to a GM.
SECRET_NAMES = {"force", "temper", "opens", "hero", "private"}
SECRET_PLACES = {("gm note", "text"), ("campaign restore", "file"), ("gm import", "file")}

# Where options that are picked at random would be refused.
WORKING = {
    "gm note": {"about": "The Ravens"},
    "roll": {"dice": "3d"},
    "battle force": {"name": FORCE, "role": "Infantry"},
    "battle risk": {"merc": HERO, "risk": 1},
}


async def secret_uses(table, command, files):
    """For each option that can hold a secret: its name, and options for a call in which it does."""
    rng, name, usual = random.Random(1), command.qualified_name, {}
    for p in command.parameters:
        if p.required:
            is_file = p.type is Type.attachment
            usual[p.display_name] = (
                files.get(name) if is_file else await plausible(table, table.gm, command, p, {}, rng)
            )
    usual |= WORKING.get(name, {})
    for p in command.parameters:
        option = p.display_name
        if hidden := p.autocomplete and HIDDEN & set(await table.gm.suggested(name, option)):
            yield option, usual | {option: min(hidden)}
        elif option in SECRET_NAMES or (name, option) in SECRET_PLACES:
            value = usual.get(option) or p.type is Type.boolean or await plausible(table, table.gm, command, p, {}, rng)
            yield option, usual | {option: value}


async def test_no_command_whose_options_can_hold_a_secret_is_the_parent_of_a_public_card(ravens, monkeypatch):
    """A refusal shows nothing, so a command that is refused here must declare its secret."""
    calls, act = [], Runner.act
    monkeypatch.setattr(Runner, "act", lambda self, *args: calls.append(args[1].call) or act(self, *args))
    await ravens.gm("gm enlist", company="The Ravens", role="Infantry", count=3)
    await ravens.gm("battle force", name=FORCE, role="Infantry", count=3)
    await ravens.gm("battle force", name=FORCE, role="Infantry", hero=HERO)
    files = {"campaign restore": await exported(ravens), "gm import": ("roster.csv", b"Role\nScout\n")}
    commands = [c for c in ravens.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    tried, safe = set(), set()
    for in_battle in (False, True):
        if in_battle:
            await ravens.gm("battle start", company="The Ravens", enemy=FORCE)
            assert "battle" in ravens.posted()[-1].text.lower() and FORCE not in ravens.posted()[-1]
        for command in (c for c in commands if ruleset_of_command(c) in (None, "middenhjem")):
            async for option, options in secret_uses(ravens, command, files):
                before, use = ravens.records(), (command.qualified_name, option)
                card = await ravens.gm(command.qualified_name, refused=None, **options)
                assert card.private, f"{use} needs secret= on its action"
                tried.add(use)
                if not card.refused or ACTIONS[calls[-1].action].holds_secret(calls[-1]):
                    safe.add(use)
                if ravens.records() != before:
                    await ravens.gm("gm undo")
    assert tried - safe == set(), "these need secret= on their actions"
    assert tried >= SECRET_PLACES | {("battle recon", "enemy"), ("battle light", "side"), ("battle orders", "side")}


def test_a_declared_secret_names_parameters_that_exist():
    rulesets()
    secrets = {name: action.secret for name, action in ACTIONS.items() if action.secret}
    assert len(secrets) > 5
    for name, secret in secrets.items():
        assert secret is True or set(secret) <= ACTIONS[name].signature.parameters.keys(), name
