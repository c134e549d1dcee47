"""What a captain with a minute a day reads in the digest and the inbox."""

from bot.actions import inbox
from bot.rules.matters import Urgency
from bot.rules.text import plain, user
from bot.rulesets.middenhjem.jobs import contracts
from bot.rulesets.middenhjem.records.company import Merc
from bot.rulesets.middenhjem.records.places import Settlement
from bot.rulesets.middenhjem.saga import musters, state, timing
from bot.ui.cards import Renderer
from bot.ui.markup import unmarked
from tests.drafts import PLAYER, do, text_of, ticked
from tests.rulesets.middenhjem.saga.wars import front, put_at_the_front, sign, tick_until, war
from tests.rulesets.middenhjem.world.worlds import CALM, befall, notice_for, ravens


def read(digest):
    return text_of(digest.but(parts=tuple(part for part in digest.parts if not part.folded)))


def mustering(companies=1):
    return tick_until(war(companies, house_rules=CALM), front)


def waiting(game):
    return {matter.key.partition(":")[0]: matter for matter in inbox.matters_of(game, [ravens(game)])}


def test_a_brief_digest_tells_of_a_choice_once_and_then_only_names_the_company():
    game, first = ticked(war(3, house_rules=CALM))
    game, second = ticked(game)
    assert read(first).count("In need of work") == 3 and "Older choices" not in read(first)
    assert "In need of work" not in read(second)
    assert "Older choices still wait for The Ravens, Iron Band and The Wolves." in read(second)


def test_the_digest_of_ten_busy_companies_has_one_page():
    always = {"world": CALM["world"] | {"incidents": {"chance": {"town": 100}}}}
    game, digest = ticked(war(10, house_rules=always))
    assert "Company 10" in Renderer().card(digest, game.reader).embed.description


def test_an_escort_that_is_late_for_the_muster_is_not_timed_at_its_civilians_pace():
    game = mustering()
    sign(game, 1, 0)
    do(game, PLAYER, contracts.accept, notice_for(game, "escort", rank=0).id, march=True)
    company = game.put(ravens(game).but(delay=9, civilians=20))
    late = timing.after_the_job(game, company).text.removeprefix("⚠️ ")
    assert "late for the muster" in late and musters.way_there(game, company, front(game)).endswith(late)


def test_a_brief_digest_tells_an_incident_in_its_own_words():
    always = {"world": CALM["world"] | {"incidents": {"chance": {"town": 100}}}}
    game, digest = ticked(war(3, house_rules=always))
    stories = [matter for matter in inbox.matters_of(game) if matter.key.startswith("story")]
    assert len({matter.text for matter in stories}) == 3
    assert all(matter.detail[0][:150] in read(digest) for matter in stories)


def test_an_incident_that_nobody_answers_tells_its_change_of_standing_once():
    game = war(house_rules=CALM)
    choices = {"Bow": {"then": {"text": "It is noticed.", "standing": 1}}, "Stand": {"then": {"text": "It is not."}}}
    befall(game, {"where": "town", "text": "A lord rides by.", "choices": choices})
    assert read(ticked(game)[1]).partition("To decide")[0].lower().count("standing") == 1


def test_a_wagon_for_the_hurt_comes_before_the_jobs():
    game = war(house_rules=CALM)
    merc = game.serving(1, Merc)[0]
    game.put(merc.but(health=merc.health.but(lost=merc.hp - 1)))
    order = list(waiting(game))
    assert waiting(game)["wagon"].advised and order.index("wagon") < order.index("idle")


def test_a_job_and_the_march_to_it_give_one_answer_about_the_muster():
    game = mustering()
    sign(game, 1, 0)
    card = text_of(do(game, PLAYER, contracts.accept, notice_for(game, "hunt", rank=0).id, march=True))
    assert "set out for" in card and card.count("for the muster") == 1


def test_civilians_do_not_slow_the_march_that_follows_their_escort():
    game = mustering()
    place = game.get(Settlement, front(game).settlement).name
    alone = timing._marches_to(game, ravens(game), place)
    assert timing._marches_to(game, game.put(ravens(game).but(civilians=20)), place) == alone


def test_a_company_that_falls_behind_on_its_way_to_the_front_is_offered_a_forced_march():
    game = mustering()
    game.put(ravens(game).but(settlement=next(t.id for t in game.settlements() if t.id != front(game).settlement)))
    sign(game, 1, 0)
    do(game, PLAYER, musters.march, front(game).minute)
    game.put(ravens(game).but(delay=8))
    late = waiting(game)["mustered"]
    assert "it will be late" in plain(late.text) and late.buttons[0].label == "Force the march"


def test_a_company_that_is_due_at_the_front_is_not_pressed_to_find_work():
    game = mustering()
    sign(game, 1, 0)
    put_at_the_front(game, 1)
    assert waiting(game)["idle"].urgency is Urgency.DUE
    game = tick_until(game, lambda game: state.delukes_to(game, front(game)) == 1)
    assert waiting(game)["idle"].urgency is Urgency.OPEN


def test_a_company_with_no_mercs_is_not_asked_to_sign():
    game = mustering()
    assert "muster" in waiting(game)
    for merc in game.serving(1, Merc):
        game.drop(merc)
    assert "muster" not in waiting(game)


def test_a_menu_shows_no_raw_id():
    assert unmarked(f"To {user(1234567890)}: a share") == "To a player: a share"
