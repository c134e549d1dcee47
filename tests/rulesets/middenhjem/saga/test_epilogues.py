"""Each sentence of an epilogue, and each title, is checked against what the events and the ledger showed."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

import pytest

from bot.rules.events import DIED, EARNED, PROCLAIMED
from bot.rules.text import plain
from bot.rulesets.middenhjem.battle.steps.endings import ENDED
from bot.rulesets.middenhjem.records.company import Company, Merc
from bot.rulesets.middenhjem.records.saga import Legend, Saga
from bot.rulesets.middenhjem.saga import state
from bot.rulesets.middenhjem.saga.tables import SagaRules
from bot.rulesets.middenhjem.world import lords, standing
from tests.drafts import text_of, ticked
from tests.rounds import ROUNDS
from tests.rulesets.middenhjem.saga.wars import war


class Witness:
    """A whole saga. Two lieutenants take a side each, a third changes sides half way, and a fourth company idles."""

    def __init__(self, seed):
        game, self.events, self.fought = war(4, seed, ukes=4), defaultdict(list), defaultdict(list)
        for number in (1, 2, 3):
            game.put(game.get(Company, number).but(lieutenant="everything"))
            game.put(state.tale_of(game, number).but(side=number % 2))
        while game.one(Saga).at_war:
            if len(game.one(Saga).outcomes) == 2 and not state.tale_of(game, 3).turns:
                game.put(state.tale_of(game, 3).but(side=0, turns=1, muster=None))
            game, self.digest = ticked(game)
            for event in game.events:
                self.events[event.company].append(event)
            for line in (line for line in game.ledger if line.note.startswith("Muster at ")):
                paid = next(e.text for e in game.events if e.company == line.company and e.text.startswith("paid "))
                self.fought[line.company].append(
                    (line.note.removeprefix("Muster at "), paid.rpartition(" by ")[2][:-1])
                )
        self.game, saga = game, game.one(Saga)
        self.king = saga.jarls[saga.king].name

    def told(self, company, kind):
        return [plain(event.text) for event in self.events[company] if event.kind == kind]

    def places(self, company, jarl):
        return list(dict.fromkeys(place for place, whose in self.fought[company] if whose == jarl))

    def dead(self, company):
        return {merc.name for merc in self.game.of(Merc, company) if merc.status == "dead"}

    def dead_in_the_war(self, company):
        """One who dies later in the last tick is not among them."""
        before = takewhile(lambda event: event.kind != PROCLAIMED, self.events[company])
        return {self.game.get(Merc, event.mercs[0]).name for event in before if event.kind == DIED}

    def is_true(self, company, key, words):
        game, jarls = self.game, {jarl for _, jarl in self.fought[company]}
        battles = self.told(company, ENDED)
        times = {"once": 1, "twice": 2}.get(words.get("times")) or int(words.get("times", "0").split()[0])
        match key:
            case "crowned" | "beaten":
                is_for_king = words["jarl"] == self.king
                served = items(words["places"]) == self.places(company, words["jarl"])
                return jarls == {words["jarl"]} and served and is_for_king == (key == "crowned")
            case "both":
                pairs = (words["jarl"], words["places"]), (words["other"], words["others"])
                return len(jarls) == 2 and all(items(places) == self.places(company, jarl) for jarl, places in pairs)
            case "absent":
                return not jarls and words["jarl"] == game.one(Saga).jarls[state.tale_of(game, company).side].name
            case "aloof":
                return not jarls and not any("signs with" in text for text in self.told(company, "muster"))
            case "victory" | "defeat":
                return f"renown +{words['renown']} from {words['place']}" in "".join(self.told(company, "muster"))
            case "job":
                return any(words["job"] in text for text in self.told(company, EARNED))
            case "dead":
                return set(items(words["dead"])) == self.dead_in_the_war(company)
            case "in_peril":
                last_battle = next(e for e in reversed(self.events[company]) if e.kind == ENDED)
                hurt = {
                    merc.name for merc in game.of(Merc, company) if merc.health.lost or merc.id in last_battle.mercs
                }
                return set(items(words["hurt"])) <= hurt
            case "no_dead":
                return not self.dead(company)
            case "friend":
                return standing.standing_with(game, company, lords.lord_named(game, words["lord"])) > 0
            case "band_beaten" | "band_gone":
                won = f"victory over {words['band']}", f"{words['band']} put to flight"
                return sum(text.startswith(won) for text in battles) == times
            case "band_feared":
                lost = f"defeat by {words['band']}", f"a retreat from {words['band']}"
                return sum(text.startswith(lost) for text in battles) == times
            case "oldest":
                # The last payday comes after the crowning, and may bring a byname or a desertion.
                named = [merc for merc in game.of(Merc, company) if merc.name.startswith(words["merc"])]
                signed = [merc.signed for merc in game.serving(company)]
                return words["merc"] not in self.dead_in_the_war(company) and all(named[0].signed <= s for s in signed)
        raise AssertionError(f"nothing checks {key}")

    def has_earned(self, company, merit):
        game = self.game

        def most(measure):
            return 0 < measure(company) == max(measure(one.id) for one in game.companies())

        def victories(one):
            return sum(text.startswith("victory") or "put to flight" in text for text in self.told(one, ENDED))

        last = [jarl for place, jarl in self.fought[company] if place == game.one(Saga).outcomes[-1].place]
        return {
            "first": most(lambda one: game.get(Company, one).renown),
            "kingmaker": last == [self.king],
            "last_ditch": last and last != [self.king],
            "weathervane": company == 3,
            "ever_present": len(self.fought[company]) == 3,
            "victories": most(victories),
            "jobs": most(lambda one: len(self.told(one, EARNED))),
            "richest": most(lambda one: game.get(Company, one).treasury),
            "mourners": most(lambda one: len(self.dead_in_the_war(one))),
            "largest": most(lambda one: len(game.serving(one))),
            "veterans": self.fought[company],
            "unburied": not self.dead(company),
            "aloof": not self.fought[company],
        }[merit]


def items(listed):
    return re.split(", | and ", listed)


def read(rules, sentence):
    """Find the list that a sentence comes from, and the words that fill it."""
    for key, texts in rules.epilogue:
        for text in texts:
            pattern = re.escape(text).replace(r"\{times\}", r"(?P<times>once|twice|\d+ times)")
            if found := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", pattern), sentence, re.I):
                return key, found.groupdict()
    raise AssertionError(f"no list has {sentence}")


@pytest.fixture(scope="module", params=range(1, 1 + ROUNDS))
def seen(request):
    return Witness(request.param)


def test_every_sentence_and_title_is_true_of_its_company(seen):
    rules, keys = seen.game.rules(SagaRules), set()
    merits = {honour.called: merit for merit, honour in rules.honours.items()}
    numbers = {company.name: company.id for company in seen.game.companies()}
    for epilogue in seen.game.one(Legend).epilogues:
        company = numbers[epilogue.name]
        assert seen.has_earned(company, merits[epilogue.called]), epilogue
        for sentence in epilogue.sentences:
            key, words = read(rules, sentence)
            assert seen.is_true(company, key, words), (epilogue.name, sentence)
            keys.add(key)
    assert len(keys) >= 6


def test_no_two_companies_have_one_title_and_the_chronicle_but_not_the_digest_has_each_epilogue(seen):
    epilogues = seen.game.one(Legend).epilogues
    assert max(Counter(one.called for one in epilogues).values()) == 1
    for company in seen.game.companies():
        [told] = seen.told(company.id, PROCLAIMED)
        own = next(one for one in epilogues if one.name == company.name)
        assert own.sentences[0] in told and own.sentences[0] not in text_of(seen.digest)
