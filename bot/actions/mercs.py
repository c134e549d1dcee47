"""The roster and those on it, in every ruleset."""

from collections.abc import Iterator, Sequence

from bot.actions.access import allowed_modifier, find_company, find_merc, own_company, own_merc
from bot.rules import limits
from bot.rules.action import ANSWER, Access, action
from bot.rules.events import Recall, Weight
from bot.rules.fields import Field, field_named, read_options, within, written
from bot.rules.game import Game
from bot.rules.names import Ref, Suggestion, as_name
from bot.rules.records import Company, Merc
from bot.rules.report import GMS, MENU, Choice, Option, Refusal, Report, Tone, confirm, offer, part, report, view
from bot.rules.text import bold, command, counted, dotted, listed

HISTORY = 8  # events on a merc's card
LIFE_PAGE = 15  # events on each page of their earlier life


@action("hire")
def hire(game: Game, role: str, skill: str | None = None, modifier: int = 0, company: int | None = None) -> Report:
    own = own_company(game, company)
    return game.ruleset.hire(game, own, as_name(role), skill, allowed_modifier(game, modifier))


def roster_button(company_id: int) -> Choice:
    return offer("Roster", roster, company_id).repeatable()


def hiring_menu(game: Game, company: Company) -> Choice:
    roles = [Option(label=role, value=role, description=hint) for role, hint in game.ruleset.roles(game)]
    return offer("Whom to hire?", hire, ANSWER, company=company.id).menu(roles[:MENU]).repeatable()


@action("roster")
def roster(game: Game, company: int | None = None, former: bool = False) -> Report:
    own = own_company(game, company)
    gone = [merc for merc in game.of(Merc, own.id) if not merc.serving]
    if former:
        return view(
            f"{own.name}: the dead and departed",
            *(dotted(f"{bold(merc.name)} #{merc.id}", merc.role, merc.status) for merc in gone),
            choices=[offer("Serving", roster, own.id)],
        )
    records = offer(f"Dead and departed ({len(gone):,})", roster, own.id, former=True) if gone else None
    if not game.serving(own.id):
        return view(f"{own.name}: roster", f"Nobody serves. {command('hire')} finds someone.", choices=[records])
    body, choices = game.ruleset.roster(game, own)
    return view(f"{own.name}: roster", *body, choices=[*choices, records])


@action("merc.show")
def show(game: Game, merc: Ref) -> Report:
    found = find_merc(game, Merc, merc)
    company = game.get(Company, found.company)
    body, own_choices = game.ruleset.merc_card(game, found)
    choices = [*own_choices, offer("Rename", rename, found.id, ANSWER), offer("Dismiss", dismiss, found.id)]
    return view(
        f"{found.name} #{found.id}",
        dotted(f"{found.role} of {bold(company.name)}", not found.serving and bold(found.status)),
        *body,
        part(found.note, heading="GM's note", audience=GMS),
        choices=choices if found.serving and game.commands(company) else (),
    ).but(recall=Recall(heading="History", most=HISTORY, merc=found.id))


def earlier_button(shown: Recall) -> Choice:
    return offer("Earlier…", life, shown.merc, shown.skip + shown.most).repeatable()


@action("merc.life")
def life(game: Game, merc: int, skip: int) -> Report:
    """Show a page of a merc's life, which ends `skip` events before the latest."""
    found, later = find_merc(game, Merc, merc), skip - LIFE_PAGE
    return view(
        f"{found.name} #{found.id}",
        f"{found.role} of {bold(game.get(Company, found.company).name)}",
        choices=[
            offer("Later…", life, found.id, later).repeatable() if later >= HISTORY else None,
            offer("Today", show, found.id).repeatable(),
        ],
    ).but(recall=Recall(heading="Earlier history", most=LIFE_PAGE, merc=found.id, skip=skip))


@action("merc.rename")
def rename(game: Game, merc: Ref, name: str) -> Report:
    found = own_merc(game, Merc, merc)
    return report(f"{found.name} is now called {game.put(found.but(name=as_name(name))).name}")


@action("merc.dismiss")
def dismiss(game: Game, merc: Ref, confirmed: bool = False) -> Report:
    found = own_merc(game, Merc, merc)
    game.ruleset.check_parting(game, game.get(Company, found.company), "dismissing")
    if not confirmed:
        return confirm(
            f"Dismiss {found.name}?",
            f"This {found.role} leaves for good.",
            f"They are owed {game.money(found.arrears)}." if found.arrears else None,
            yes=offer(f"Dismiss {found.name}", dismiss, found.id, confirmed=True),
        )
    news = game.ruleset.dismiss(game, found)
    company = game.get(Company, found.company)
    game.tell("dismissed", company.id, f"{found.name} ({found.role}) was dismissed.", Weight.DEED, mercs=[found.id])
    return report(f"{found.name} is dismissed", f"One {found.role} fewer serves {bold(company.name)}.", *news)


@action("gm.enlist", Access.GM)
def enlist(
    game: Game, company: str, role: str, name: str | None, count: int, options: dict[str, str | int | None]
) -> Report:
    employer = find_company(game, company)
    game.require_room(within(count, 1, limits.MERCS, "The count"))
    values = read_options(options, game.ruleset.merc_fields(game), game.ruleset.name)
    role, name = as_name(role), None if name is None else as_name(name)
    recruits = [game.ruleset.enlist(game, employer, role, name, values) for _ in range(count)]
    tell_joined(game, employer, recruits)
    if count == 1:
        title = f"{recruits[0].name} joins {employer.name}"
        body = game.ruleset.merc_card(game, recruits[0]).body
    else:
        words = game.ruleset.words
        title = f"{counted(count, words.merc, words.mercs)} join {employer.name}"
        body = [listed(merc.name for merc in recruits) if count <= 50 else f"{command('roster')} lists them."]
    return report(title, dotted(recruits[0].role, "enlisted by the GM, with no fee"), *body, tone=Tone.GOOD)


def tell_joined(game: Game, company: Company, joined: Sequence[Merc]) -> None:
    words = game.ruleset.words
    who = f"{joined[0].name} ({joined[0].role})" if len(joined) == 1 else counted(len(joined), words.merc, words.mercs)
    game.tell("signed", company.id, f"{who} joined.", Weight.DEED, mercs=(merc.id for merc in joined))


def editable(game: Game) -> list[Field]:
    return [Field("Name", as_name), *game.ruleset.merc_fields(game)]


@action("gm.edit", Access.GM)
def edit(game: Game, merc: str, field: str, value: str) -> Report:
    found = own_merc(game, Merc, merc)
    chosen = field_named(field, editable(game), "field")
    game.ruleset.edit(game, found, chosen.key, chosen.read(value))
    before, after = (written(getattr(m, chosen.key)) or "none" for m in (found, game.get(Merc, found.id)))
    if before == after:
        raise Refusal(f"{chosen.name} is already {after} for {bold(found.name)}.")
    return report(f"The GM changes {found.name}", f"{chosen.name}: {before} → {bold(after)}")


def role_names(game: Game) -> Iterator[Suggestion]:
    return iter(game.ruleset.roles(game))


def skill_names(game: Game) -> Iterator[Suggestion]:
    return iter(game.ruleset.hiring_skills(game))
