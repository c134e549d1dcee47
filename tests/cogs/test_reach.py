"""Buttons lead from /inbox to every action that a player has a command for, but those that need typed words.

To add a game, give it a line in SCENES.
"""

import inspect
import re
from collections import Counter, deque
from contextlib import suppress

import pytest
from discord import app_commands

from bot.actions import companies, inbox, ledger, mercs
from bot.rules.action import ACTIONS
from bot.rules.game import Actor
from bot.rules.records import Company, Merc, Settlement
from bot.rules.report import Choice, Refusal
from bot.rulesets.middenhjem.battle.actions import contact, forces
from bot.rulesets.middenhjem.jobs import boards, contracts
from bot.rulesets.middenhjem.records.allies import Alliance
from bot.rulesets.middenhjem.records.company import Crippling, Health
from bot.rulesets.middenhjem.roster import personnel
from bot.rulesets.middenhjem.travel import baggage, charting, marching
from bot.rulesets.middenhjem.world import founding
from bot.rulesets.traveller import settling, star_map, tickets
from bot.rulesets.traveller.records import Applicants, RecruitType
from bot.rulesets.whq import dungeon, wounds_and_gold
from bot.ui.options import is_for_gms, ruleset_of_command
from tests.drafts import GM, PLAYER, RIVAL, afresh, do, draft, press
from tests.rulesets.middenhjem.world.worlds import world

PRESSES = 5  # from the inbox, at most
CALLS = 3  # of one action that are followed in a scene, to keep the walk short

# These need typed words, a file, or a person to be named.
TYPED = {
    *("company found", "company spend", "company earn", "company invite", "company remove", "company captain"),
    *("campaign start", "campaign restore", "roll", "sheet import", "traveller type"),
    *("check", "travel plan", "travel escort"),
}
# For the action of a command, the action of a button that does the same.
SAME = {
    "troop.join": "troop.join_typed",
    "baggage.load": "baggage.load_typed",
    "company.quarters": "company.enter_quarters",
    "battle.status": "battle.desk",
    "battle.orders": "battle.seal",
    "battle.risk": "battle.assign",
    "battle.target": "battle.aim",
    "battle.deed": "battle.declare",
    "sheet.set": "sheet.fill",
    "chronicle.write": "chronicle",  # its button is on that card, which this walk does not open
    "hire": "whq.ask",
    "traveller.recruit": "hire",
    "traveller.sign": "traveller.sign.found",
}
# Warhammer Quest has no map. Only a living world has a saga, and in it a player has only one company.
MISSING = {"whq": ["map"], "middenhjem": ["saga.standings"], "middenhjem/living": ["company.switch"]}


def founded(ruleset, role):
    """The player has two companies, and acts for the one with a merc who is owed pay. A rival has a third."""
    game = draft(ruleset)
    game.ruleset.settle(game, "Nuln")
    for founder, name in (RIVAL, "Rivals"), (PLAYER, "Spare"), (PLAYER, "Own"):
        do(game, founder, companies.found, name)
    do(game, GM, mercs.enlist, "Own", role, "Udo", 1, {})
    game.put(game.get(Merc, 1).but(arrears=1))
    do(game, GM, ledger.grant, "Own", 1_000, counts=False if game.ruleset.has_payouts else None)
    return game


def whq_scenes():
    game = founded("whq", "Scout")
    do(game, GM, mercs.enlist, "Spare", "Scout", "Odo", 1, {})
    game.put(game.get(Company, 3).but(potions={"Charisma": 1}))
    yield game
    yield changed(game, lambda game: game.put(game.get(Merc, 1).but(events=1, broken=("Dagger",))))
    yield changed(game, lambda game: game.drop(game.get(Merc, 1)))
    yield changed(game, lambda game: (dungeon.begin(game), wounds_and_gold.wound(game, 1, 1)))


def traveller_scenes():
    game = founded("traveller", "Rifleman")
    star_map.chart(game, "Haven", "A788899-C")
    settling.payout(game, 10_000, 3)
    tickets.post(game, "Siege", 50_000, 4, "Haven")
    kind = RecruitType(salary=1_000, skills=("Recon 1",))
    game.new(Applicants, company=3, role="Scout", type=kind, trait="", pay_offer=0, count=2, ready=0, until=10**6)
    yield game


def hurt_three(game, company):
    mercs.enlist(game, company.name, "Scout", None, 3, {})
    bleeding, crippled, dying = game.serving(company.id)[-3:]
    game.put(bleeding.but(health=Health(lost=3, bleeding=True)))
    game.put(crippled.but(health=Health(lost=3, crippling=Crippling(kind="lasting", months=2, mends=10**7))))
    game.put(dying.but(health=Health(lost=2 * dying.hp, conscious=False, peril="dying", next_roll=10**7)))


def middenhjem_scenes(living):
    """In town; with a merc left; with a wagon; with a job; on the march; halted; with casualties; in a battle."""
    game = world(saga=4) if living else founded("middenhjem", "Scout")
    own = afresh(game, PLAYER).current_company()
    if living:
        do(game, RIVAL, founding.found, "Rivals", "Old sergeant")
    home = game.get(Settlement, own.settlement).name
    charting.chart(game, home, "Far hill", charting.Survey(500))
    for role in "Trainer", "Surgeon":
        mercs.enlist(game, own.name, role, role, 1, {})
    second = game.serving(own.id)[1]
    game.put(game.get(Company, own.id).but(players=(PLAYER.id, RIVAL.id)))
    boards.post(game, "Dig", 100, 2, home, None, None, None, None, None, None, None)
    yield game
    yield changed(game, lambda game: game.put(second.but(left_at=own.settlement, arrears=1)))
    yield changed(game, lambda game: do(game, PLAYER, baggage.rent, "Wagon, 1 Draft Horse", None, True))
    yield changed(game, lambda game: do(game, PLAYER, contracts.accept, "Dig"))
    yield (marching_on := changed(game, lambda game: do(game, PLAYER, marching.go, "Far hill")))
    yield changed(marching_on, lambda game: do(game, PLAYER, marching.halt))
    yield changed(game, lambda game: hurt_three(game, own))
    do(game, Actor(PLAYER.id, approved=True), personnel.join, "Scout")
    forces.build(game, "Raiders", "Militia", 3, {"temper": "reckless"}, {})
    contact.start(game, contact.Meeting(own.name, "Raiders", "hills"))
    yield game


SCENES = {
    "whq": whq_scenes,
    "traveller": traveller_scenes,
    "middenhjem": lambda: middenhjem_scenes(living=False),
    "middenhjem/living": lambda: middenhjem_scenes(living=True),
}


def changed(game, change):
    change(after := afresh(game))
    return after


def reached(scene):
    """The actions of all the buttons that the player comes to. Each call is followed once, from where it was met."""
    start = afresh(scene, PLAYER)
    cards, followed, names = deque([(start, inbox.show(start), 1)]), set(), Counter(["inbox"])
    while cards:
        game, card, depth = cards.popleft()
        if card.then:  # the caller gets this view in the card's place
            card = press(game, PLAYER, Choice(label="", call=card.then))
        for choice in card.choices:
            key = choice.call.model_dump_json()
            if key in followed or not game.reader.sees(choice.audience):
                continue
            followed.add(key)
            names[choice.call.action] += 1
            is_new = names[choice.call.action] <= CALLS or choice.label == "Next ▶"
            if depth < PRESSES and is_new and not ACTIONS[choice.call.action].store:
                for option in choice.options[:2] or [None]:
                    with suppress(Refusal):
                        after = afresh(game, PLAYER)
                        cards.append((after, press(after, PLAYER, choice, option and option.value), depth + 1))
    return set(names)


def actions_of(command):
    """The actions that a command's callback names, as `module.function`."""
    known = {action.function: name for name, action in ACTIONS.items()}
    scope, source = command.callback.__globals__, inspect.getsource(command.callback)
    named = (getattr(scope.get(module), name, None) for module, name in re.findall(r"(\w+)\.(\w+)", source))
    return {known[function] for function in named if inspect.isfunction(function) and function in known}


@pytest.mark.parametrize("scenes", SCENES)
async def test_buttons_lead_from_the_inbox_to_every_action_of_a_player(table, scenes):
    ruleset = scenes.partition("/")[0]
    commands = [
        command
        for command in table.env.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and ruleset_of_command(command) in (None, ruleset)
        and not is_for_gms(command)
        and command.qualified_name not in TYPED
    ]
    assert [command.qualified_name for command in commands if not actions_of(command)] == []
    wanted = {name for command in commands for name in actions_of(command)}
    met = set().union(*map(reached, SCENES[scenes]()))
    missed = sorted(name for name in wanted - met if SAME.get(name) not in met)
    assert missed == MISSING.get(scenes, []), ", ".join(missed)


async def test_every_button_behind_more_is_accepted(ravens):
    async def more():
        card = await ravens.player.press(await ravens.player("inbox"), "My company")
        while "More…" not in card.buttons:
            card = await ravens.player.press(card, "Next ▶")
        return await ravens.player.press(card, "More…")

    labels = (await more()).buttons
    assert {"Ledger", "Chart", "Chronicle", "Rename…", "Disband"} <= set(labels)
    for label in labels:
        await ravens.player.press(await more(), label, answer="The Crows" if label == "Rename…" else None)


async def test_buttons_lead_to_every_step_of_an_alliance(table):  # the bot registers the actions that need the file
    game = founded("middenhjem", "Infantry")
    do(game, GM, mercs.enlist, "Rivals", "Infantry", None, 1, {})
    game.new(Alliance, companies=(3, 1))
    boards.post(game, "Guard", 100, 1, "Eikby", *[None] * 6)
    following = changed(game, lambda game: game.put(game.get(Alliance, 1).but(follower=3)))
    wanted = {"company.ally", "company.give", "allies.follow", "allies.unfollow", "job.share"}
    assert wanted <= reached(game) | reached(following)
