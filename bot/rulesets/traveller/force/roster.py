"""A force's cards: the roster by type and rank, one type by name, its orders, and one recruit."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap

from bot.actions import mercs
from bot.actions.access import own_company
from bot.rules.action import ANSWER, action
from bot.rules.game import Game
from bot.rules.report import MENU, Option, Refusal, Report, offer, part, view
from bot.rules.ruleset import Section
from bot.rules.text import bold, command, counted, dotted, indefinite, listed, plural, sentence
from bot.rulesets.traveller.calendar import calendar_of, weeks_until
from bot.rulesets.traveller.force import casualties, personnel, training
from bot.rulesets.traveller.force.pay import Salaries, forecast, next_payday, payroll_line
from bot.rulesets.traveller.force.ranks import Ranks, rank_names
from bot.rulesets.traveller.force.recruits import serving, types
from bot.rulesets.traveller.force.scheme import terms
from bot.rulesets.traveller.force.selection import Who, choose, muster
from bot.rulesets.traveller.records import Company, Recruit
from bot.rulesets.traveller.words import cr, offered, some

FEW = 4  # of one type and rank are named on the roster


def _highest_first(game: Game, company_id: int) -> list[Recruit]:
    rung = game.rules(Ranks).rung
    return sorted(serving(game, company_id), key=lambda recruit: -rung[recruit.rank])


def by_type_and_rank(game: Game, company: Company) -> Section:
    salaries, recruits = Salaries(game), _highest_first(game, company.id)
    groups: defaultdict[str, defaultdict[str, list[Recruit]]] = defaultdict(lambda: defaultdict(list))
    for recruit in recruits:
        groups[recruit.role][recruit.rank].append(recruit)
    sizes = {role: sum(map(len, ranks.values())) for role, ranks in sorted(groups.items())}

    def line(rank: str, peers: Sequence[Recruit]) -> str:
        on_shares = sum(recruit.shares for recruit in peers)
        wounded = sum(casualties.is_wounded(game, recruit) for recruit in peers)
        return dotted(
            f"{rank} ×{len(peers):,}",
            cr(salaries.total(peers)),
            on_shares and ("on shares" if on_shares == len(peers) else f"{on_shares:,} on shares"),
            wounded and f"{wounded:,} wounded",
            len(peers) <= FEW and listed(recruit.name for recruit in peers),
        )

    options = [Option(label=some(size, role), value=role) for role, size in sizes.items()]
    return Section(
        [
            dotted(counted(len(recruits), "recruit"), payroll_line(game, company.id)),
            *forecast(game, company),
            *casualties.wounded_lines(game, company.id),
            *(part(*starmap(line, groups[role].items()), heading=some(size, role)) for role, size in sizes.items()),
        ],
        [
            *(
                offer(label, opened, company.id, ANSWER).menu(options[start : start + MENU]).repeatable()
                for label, opened in (("List by name", by_name), ("Promote, train, equip or discharge", orders))
                for start in range(0, len(options), MENU)
            ),
            offer("Casualties…", casualties.menu, company.id).repeatable() if recruits else None,
        ],
    )


@action("traveller.names")
def by_name(game: Game, company: int, role: str) -> Report:
    own, salaries = own_company(game, company), Salaries(game)
    recruits = [recruit for recruit in _highest_first(game, own.id) if recruit.role == role]
    if not recruits:
        raise Refusal(f"No {plural(role)} serve {bold(own.name)} any more. See {command('roster')}.")
    options = [Option(label=one.name, value=f"#{one.id}", description=one.rank) for one in recruits[:MENU]]
    return view(
        f"{own.name}: {some(len(recruits), role)}",
        *(
            dotted(
                f"{bold(r.name)} #{r.id}",
                r.rank,
                r.trait,
                offered(r.pay_offer),
                cr(salaries.of(r)) + " and shares" * r.shares,
                casualties.is_wounded(game, r) and f"wounded for {weeks_until(game, r.fit_again)}",
                r.arrears and f"owed {cr(r.arrears)}",
            )
            for r in recruits
        ),
        choices=[mercs.roster_button(own.id), offer("See one…", mercs.show, ANSWER).menu(options).repeatable()],
    )


@action("traveller.orders")
def orders(game: Game, company: int, role: str) -> Report:
    """Show the buttons that act on many recruits of one type. Each form asks how many."""
    who = Who(role=role, company=company)
    recruits = choose(game, who)
    buttons = [
        offer("Promote…", personnel.promote, ANSWER, who),
        offer("Train…", training.train, ANSWER, who),
        offer("Equip…", personnel.equip, ANSWER, who),
        offer("Replace lost kit…", personnel.equip_again, ANSWER, who),
        offer("Discharge…", personnel.discharge, who, ANSWER),
        offer("Record deaths…", casualties.casualty, who, count=ANSWER),
        offer("Record wounds…", casualties.casualty, who, count=ANSWER, wounded=True),
    ]
    return view(
        f"Orders for {some(len(recruits), role)}",
        *muster(game, recruits),
        "Each button asks how many. The lowest ranks are taken first.",
        choices=(button.repeatable() for button in buttons),
    )


def card(game: Game, recruit: Recruit) -> Section:
    ranks, salaries, kind = game.rules(Ranks), Salaries(game), types(game).get(recruit.role)
    lacks, day = ranks.lacks(recruit), calendar_of(game).day
    moves = recruit.changes_scheme and recruit.serving
    body = [
        dotted(bold(recruit.rank), recruit.trait),
        f"Wounded, and out of action for {bold(weeks_until(game, recruit.fit_again))}."
        if casualties.is_wounded(game, recruit)
        else None,
        dotted(", ".join(recruit.skills), f"primary skill {recruit.primary_skill}"),
        f"⚠️ {sentence(indefinite(recruit.rank))} is expected to have {listed(lacks)}."
        if lacks and recruit.serving
        else None,
        f"Equipment: {recruit.equipment}",
        f"Standard for the type: {kind.equipment}" if kind and kind.equipment != recruit.equipment else None,
        dotted(f"Signed: {day(recruit.signed)}", recruit.left is not None and f"left: {day(recruit.left)}"),
        part(
            dotted(
                f"{bold(cr(salaries.of(recruit)))} a month",
                recruit.shares and recruit.serving and bold(counted(ranks.shares(recruit), "share")),
            ),
            salaries.working(recruit),
            f"On {terms(not recruit.shares)} from {day(next_payday(game))}." if moves else None,
            f"⚠️ Arrears {bold(cr(recruit.arrears))}" if recruit.arrears else None,
            heading="Pay",
        ),
    ]
    options = [Option(label=n, value=n, description=worth) for n, worth in rank_names(game) if n != recruit.rank]
    may_forgo = recruit.forgoes_salary or recruit.rank == ranks.ladder[-1].name
    label = "Take a salary" if recruit.forgoes_salary else "Forgo salary"
    return Section(
        body,
        [
            offer("Give a rank", personnel.give_rank, recruit.id, ANSWER).menu(options) if options else None,
            offer("Train in…", training.teach, [recruit.id], ANSWER).repeatable(),
            offer("Equip…", personnel.equip_one, recruit.id, ANSWER).repeatable(),
            offer("Record death…", casualties.casualty_one, recruit.id, ANSWER).repeatable(),
            offer("Record wound…", casualties.casualty_one, recruit.id, ANSWER, wounded=True).repeatable(),
            offer(label, personnel.forgo, recruit.id, not recruit.forgoes_salary) if may_forgo else None,
        ],
    )
