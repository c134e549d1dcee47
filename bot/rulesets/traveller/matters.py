"""What waits on a Traveller company."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bot.actions import ledger, mercs
from bot.rules.action import ANSWER
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.report import MENU, Option, offer
from bot.rules.text import bold, counted, plural
from bot.rulesets.traveller import recruiting, settling, signing, star_map, tickets
from bot.rulesets.traveller.calendar import weeks_until
from bot.rulesets.traveller.force import pay, payouts, personnel, scheme
from bot.rulesets.traveller.passage import is_in_jump
from bot.rulesets.traveller.records import Company, Drive, Recruit
from bot.rulesets.traveller.words import as_dm, cr
from bot.rulesets.traveller.worlds import Worlds, world_of


def of_company(game: Game, company: Company) -> Iterator[Matter]:
    due = pay.due_next(game, game.of(Recruit, company.id))
    yield from pressing(game, company)
    yield from signing.matters(game, company)
    yield from tickets.matters(game, company)
    yield from settling.to_decide(game, company)
    yield from _scheme(game, company)
    # A company that cannot pay those it has is not urged to find more.
    if due <= company.treasury and not is_in_jump(game, company):
        yield from _recruiting(game, company)
    yield from _profit(game, company, due)


def pressing(game: Game, company: Company) -> Iterator[Matter]:
    yield from ledger.arrears_matter(game, company)
    yield from _short_payday(game, company)
    yield from settling.due(game, company)


def _short_payday(game: Game, company: Company) -> Iterator[Matter]:
    if pay.payday_is_near(game) and (due := pay.due_next(game, game.of(Recruit, company.id))) > company.treasury:
        payday, short = pay.next_payday(game), due - company.treasury
        matter = ledger.payday_matter(game, company, payday, due, short, lapse="What is not paid becomes arrears.")
        sizes = Counter(recruit.role for recruit in game.serving(company.id)).most_common(MENU)
        options = [Option(label=plural(role), value=role, description=f"{size:,} serving") for role, size in sizes]
        cut = offer("Discharge enough to meet payday…", personnel.discharge_enough, company.id, ANSWER)
        yield replace(matter, choices=[cut.menu(options).repeatable(), *matter.choices]) if options else matter


def _scheme(game: Game, company: Company) -> Iterator[Matter]:
    if button := scheme.move_button(game, company):
        others = counted(len(scheme.on_other_terms(game, company)), "recruit")
        text = f"{others} can move to {scheme.terms(company.shares)}, from next month on. "
        text += f"The payroll would then be {cr(scheme.payroll_if_moved(game, company))} a month."
        advice = button if scheme.can_afford_move(game, company) else None
        yield Matter("scheme", company.id, Urgency.OPEN, text, [button], advice=advice)


def _recruiting(game: Game, company: Company) -> Iterator[Matter]:
    world = world_of(game, company)
    dm = game.rules(Worlds).dm(world)
    if dm is None:
        worlds = offer("Better worlds", star_map.show_worlds).repeatable()
        yield Matter(
            "recruit", company.id, Urgency.OPEN, f"too few people live on {bold(world.name)} to recruit any.", [worlds]
        )
    elif recruiters := [player for player in company.players if recruiting.can_recruit(game, company, player)]:
        text = f"a recruiting check can be made on {bold(world.name)}, at {as_dm(dm)}."
        yield Matter("recruit", company.id, Urgency.OPEN, text, [mercs.hiring_menu(game, company)], deciders=recruiters)
    elif ends := min((drive.ends for drive in game.of(Drive, company.id)), default=None):
        yield Matter("recruit", company.id, Urgency.OPEN, f"the drive ends in {weeks_until(game, ends)}.")


def _profit(game: Game, company: Company, due: int) -> Iterator[Matter]:
    """Offer the commander the profit that can be drawn while the next payday and the arrears stay covered."""
    if not company.undrawn:
        return
    if (spare := min(company.undrawn, company.treasury - due - pay.arrears(game, company.id))) > 0:
        draw = offer(f"Draw {cr(spare)}", payouts.draw, spare, company.id)
        text = f"the commander can draw {cr(spare)} of profit, and still meet payday."
        yield Matter("profit", company.id, Urgency.OPEN, text, [draw], deciders=[company.captain])
