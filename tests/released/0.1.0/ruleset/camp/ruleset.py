from bot.rules.access import own_company
from bot.rules.ledger import treasury_line

from bot.rules import calendar, tables
from bot.rules.action import action
from bot.rules.records import Merc, Owned, Settlement
from bot.rules.report import offer, report
from bot.rules.ruleset import Ruleset, Section
from bot.rules.tables import Chapter, Price


class Settings(tables.Settings):
    pass


class Camp(Chapter):
    file = "camp"

    feast: Price


class Tent(Owned):
    kind = "tent"
    refers = {"sleeper": "merc"}

    sleeper: int


class Nights(calendar.Calendar):
    step = "night"
    lengths = {"night": calendar.DAY}

    def day(self, minute):
        return f"Night {minute // calendar.DAY + 1}"


@action("camp.feast")
def feast(game, company: int | None = None):
    own = own_company(game, company)
    game.book(own.id, -game.rules(Camp).feast, "A feast")
    return report(f"{own.name}: a feast", treasury_line(game, own.id), choices=[offer("Another", feast, own.id)])


class Camping(Ruleset):
    key = "camp"
    name = "Camp"

    def money(self, amount):
        return f"{amount} beads"

    def calendar(self, game):
        return Nights()

    def primer(self):
        return ["Feast."]

    def begin(self, game):
        self.settle(game, "The glade")

    def purse(self, game):
        return 100

    def standing(self, game, company):
        return Section(["Around the fire"], [offer("Feast", feast, company.id)])

    def stats(self, game):
        return []

    def sheet_lines(self, game, sheet):
        return []

    def settlement_fields(self, game):
        return []

    def settle(self, game, name):
        return game.new(Settlement, name=name)

    def describe(self, game, settlement):
        return "a clearing"

    def move(self, game, company, settlement):
        game.put(company.but(settlement=settlement.id))
        return []

    def roles(self, game):
        return []

    def hire(self, game, company, role, skill, modifier):
        merc = self.enlist(game, company, role, None, {})
        game.new(Tent, company=company.id, sleeper=merc.id)
        return report(f"{merc.name} pitches a tent")

    def merc_fields(self, game):
        return []

    def enlist(self, game, company, role, name, values):
        return game.new(Merc, company=company.id, name=name or "Wren", role=role)

    def roster(self, game, company):
        return Section([merc.name for merc in game.serving(company.id)])

    def merc_card(self, game, merc):
        return Section()

    def time_passed(self, game, since, digest):
        digest.milestone("Dawn comes.")
        for company in game.companies():
            feast(game, company.id)
            digest.tally(company, "feasts", 1)
            digest.standing(company.id, "The fire burns low.")
            digest.decision(company, "feast again?", offer("Feast", feast, company.id))

    def outlook(self, game, company):
        return []


RULESET = Camping()
