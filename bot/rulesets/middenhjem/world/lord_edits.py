"""/gm lord: a GM makes, changes and removes lords, and sets a company's standing with one."""

from collections.abc import Iterator

from bot.actions.access import find_company, find_settlement
from bot.rules.action import ANSWER, Access, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.names import Ref, as_name, find, near, pick
from bot.rules.report import GMS, MENU, Choice, Option, Refusal, Report, confirm, offer, part, report, view
from bot.rules.text import bold, command, counted, sentence
from bot.rulesets.middenhjem.money import coins
from bot.rulesets.middenhjem.records.company import Company
from bot.rulesets.middenhjem.records.jobs import Job
from bot.rulesets.middenhjem.records.lords import BEST_STANDING, WORST_STANDING, Lord, Standing
from bot.rulesets.middenhjem.settings import settings_of
from bot.rulesets.middenhjem.world import lords, standing
from bot.rulesets.middenhjem.world.lord_tables import Lords


def _find(game: Game, lord: Ref) -> Lord:
    return find(lord, game.all(Lord).values(), "lord", f"{command('gm lord')} with a settlement makes one.")


def _standings(game: Game, lord: Lord) -> list[Standing]:
    return [one for one in game.all(Standing).values() if one.lord == lord.id]


def _hand_over_jobs(game: Game, lord: Lord, heir: str) -> None:
    """Give the heir the world's jobs at a lord's seat that nobody holds."""
    for job in [job for job in game.all(Job).values() if lords.patron_of(game, job) == lord]:
        if job.state != "held" and job.settlement == lord.settlement and not job.terms.judged:
            game.put(job.but(patron=heir))


def menu(game: Game) -> Choice | None:
    options = [Option(label=name, value=name, description=hint) for name, hint in lords.lord_names(game)]
    return offer("GM: change a lord…", show, ANSWER).menu(options[:MENU]).repeatable() if options else None


def _character(game: Game, lord: Lord) -> str:
    return f"{sentence(lord.trait)}: {lords.trait_of(game, lord).text}." if lord.trait else "No trait."


def _change_button(lord: Lord) -> Choice:
    return offer("GM: trait, name or removal…", show, lord.id).repeatable()


@action("gm.lord.show", Access.GM)
def show(game: Game, lord: Ref) -> Report:
    one = _find(game, lord)
    traits = [Option(label=name, value=name, description=row.text) for name, row in game.rules(Lords).traits.items()]
    opinions = (
        f"{bold(game.get(Company, record.company).name)} {standing.in_words(game, record.level)}"
        + (f", for {record.cause}" if record.cause else "")
        + (f" · owes {coins(record.owed)}" if record.owed else "")
        for record in _standings(game, one)
    )
    return view(
        one.name,
        lords.in_full(game, one),
        _character(game, one),
        part(*opinions, heading="Standing"),
        part(one.note, heading="GM's note", audience=GMS),
        f"\n{command('gm lord')} gives a lord a settlement, and sets a company's standing.",
        choices=[
            offer("Give a trait…", set_trait, one.id, ANSWER).menu(traits).repeatable(),
            offer("Rename…", rename, one.id, ANSWER).repeatable(),
            offer("Remove…", remove, one.id).repeatable(),
        ],
    )


@action("gm.lord", Access.GM)
def edit(
    game: Game, name: str, settlement: str | None = None, company: str | None = None, level: int | None = None
) -> Report:
    """Make a lord or seat one, and set a company's standing. With only a lord's name, show that lord."""
    if company is not None and level is None:
        raise Refusal("Give the standing too, as a number from −3 to +3.")
    lord = lords.lord_named(game, name)
    if not lord and settlement is None and level is not None and near(name, (one for one, _ in lords.lord_names(game))):
        lord = _find(game, name)  # this refuses: a slip of the finger should not make a second lord
    if lord and settlement is None and level is None:
        return show(game, lord.id)
    title, lines = f"{lord.name}: a change" if lord else f"A new lord: {as_name(name)}", list[str]()
    if not lord:
        if len(game.all(Lord)) >= lords.MOST_LORDS:
            raise Refusal(f"A campaign holds at most {lords.MOST_LORDS} lords. The option remove makes room.")
        only, *others = game.settlements()
        free = settlement is None and not others and not lords.lord_of(game, only.id)
        lord = game.new(Lord, name=as_name(name), settlement=only.id if free else None)
        if settlement is None:
            lines.append(f"{bold(lord.name)} holds {only.name if free else 'no land, but can be a patron'}.")
    if settlement is not None:
        lines += _enthrone(game, lord, settlement)
    if level is not None:
        lines.append(_set_standing(game, lord, company, level))
    return report(title, *lines, choices=[_change_button(lord)])


def _enthrone(game: Game, lord: Lord, settlement: str) -> Iterator[str]:
    place = find_settlement(game, settlement)
    former = lords.lord_of(game, place.id)
    game.put(lord.but(settlement=place.id))
    yield f"{bold(lord.name)} holds {place.name}, and its jobs are theirs."
    if former and former.id != lord.id:
        _hand_over_jobs(game, former, lord.name)
        game.put(former.but(settlement=None))
        game.tell("lord", None, f"{bold(lord.name)} takes the high seat of {place.name} from {former.name}.")
        yield f"{former.name} now holds no land, but remembers each company."


def _set_standing(game: Game, lord: Lord, company: str | None, level: int) -> str:
    within(level, WORST_STANDING, BEST_STANDING, "A standing")
    if company is None and len(game.companies()) != 1:
        raise Refusal("Say which company has that standing.")
    own = game.companies()[0] if company is None else find_company(game, company)
    steps = level - standing.standing_with(game, own.id, lord)
    told = standing.shift(game, own.id, lord, steps, "reasons that the GM knows")
    return f"{bold(own.name)}: {told or f'standing with {lord.name} stays {standing.in_words(game, level)}.'}"


@action("gm.lord.trait", Access.GM)
def set_trait(game: Game, lord: int, trait: str) -> Report:
    one = game.put(_find(game, lord).but(trait=pick(trait, game.rules(Lords).traits, "trait")))
    return report(f"{one.name} is {one.trait}", _character(game, one))


@action("gm.lord.rename", Access.GM)
def rename(game: Game, lord: int, name: str) -> Report:
    one, name = _find(game, lord), as_name(name)
    if (namesake := lords.lord_named(game, name)) and namesake.id != one.id:
        raise Refusal(f"There is a lord called {bold(namesake.name)} already.")
    lords.rename(game, one, name)
    return report(f"{one.name} is now {name}", "Their jobs and each company's standing are kept.")


@action("gm.lord.remove", Access.GM)
def remove(game: Game, lord: Ref, confirmed: bool = False) -> Report:
    one = _find(game, lord)
    known, seat = _standings(game, one), lords.seat_of(game, one)
    lines = (
        f"The standing of {counted(len(known), 'company', 'companies')} goes too, with any debt." if known else None,
        f"Another lord takes {seat.name} at the next tick." if seat and settings_of(game).lords else None,
    )
    if known and not confirmed:
        return confirm(f"Remove {one.name}?", *lines, yes=offer("Remove", remove, one.id, confirmed=True))
    for record in (*known, one):
        game.drop(record)
    return report(f"{one.name} is a lord no more", *lines)
