"""A story that waits on a company: its matter, and what happens when a choice is taken."""

from collections.abc import Iterator
from functools import partial

from bot.actions import pings, spending
from bot.actions.access import own_company
from bot.actions.inbox import inbox_button, of_each_company
from bot.actions.ledger import treasury_line
from bot.actions.stories import terms
from bot.rules.action import Access, Call, action
from bot.rules.digest import Digest
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Default, Later, Matter, Urgency
from bot.rules.records import Company
from bot.rules.report import EVERYONE, Choice, Refusal, Report, Tone, offer, part, report
from bot.rules.stories import Aftermath, Story
from bot.rules.text import bold, clip, command, dotted, sentence, stopped, uncapitalised

STORY, INCIDENT = "story", "incident"  # kinds of event
TEASER = 200  # characters of a story's text, in a digest of many companies


def scene(story: Story) -> str:
    """A story's title and text, on one line."""
    return f"{bold(stopped(story.title))} {stopped(' '.join(story.text.splitlines()))}"


@of_each_company
def matters(game: Game, company_id: int, *, by_gm: bool = True) -> Iterator[Matter]:
    """Yield the matters of a company's stories: those that GMs wrote, or else the world's incidents."""
    for story in game.of(Story, company_id):
        if story.chosen:
            yield from [question_for_gms(game, story)] * by_gm
        elif story.by_gm == by_gm and story.awaits_company and not game.ruleset.teller.hindrance(game, company_id):
            yield matter_of(game, story)


def matter_of(game: Game, story: Story) -> Matter:
    choices, order = terms.open_choices(game, story), list(story.choices)
    advised = terms.advised(game, choices)
    labels = [advised, *(label for label in choices if label != advised)]
    buttons = [offer(terms.button_label(game, one, choices[one]), answer, story.id, order.index(one)) for one in labels]
    lines = (terms.line(game, story, label, choices[label]) for label in labels)
    # Nobody can advise on a GM's hidden outcomes, but a lieutenant still has to choose.
    is_delegated = game.ruleset.teller.is_delegated(game, story.company)
    by_default = partial(take_default, game, story, None)
    return Matter(
        key=f"story:{story.id}",
        company=story.company,
        urgency=Urgency.DUE,
        text=bold(stopped(story.title)),
        teaser=f"{bold(stopped(story.title))} {clip(' '.join(story.text.splitlines()), TEASER)}",
        detail=Later(lambda: [*story.text.splitlines(), *lines]),
        choices=buttons,
        advice=buttons[0] if is_delegated or not story.by_gm else None,
        audience=story.audience,
        lapse="" if story.by_gm else "If nobody answers, the first choice is taken.",
        default=Default("the first choice is taken", by_default) if story.by_gm else None,
    )


def question_for_gms(game: Game, story: Story) -> Matter:
    """The matter of a choice whose outcome a GM has yet to tell."""
    # The form's action is named, since its module imports this one.
    follow = Choice(label="What follows…", call=Call(action="story.draft", args={"after": story.id}, asks="title"))
    return Matter(
        key=f"story:{story.id}:chosen",
        company=story.company,
        urgency=Urgency.PRESSING,
        text=f"{bold(stopped(story.title))} They chose: {bold(stopped(story.chosen or ''))}",
        choices=[follow.repeatable(), offer("Nothing follows", let_be, story.id)],
        advice=follow.repeatable(),
        for_gms=True,
        has_own_cards=True,
        audience=story.audience,
        default=Default("nothing follows", partial(_lapse, game, story)),
    )


def _lapse(game: Game, story: Story) -> None:
    game.drop(story)
    game.tell("lapsed", story.company, f"{story.title}: nothing comes of it.", audience=story.audience)


@action("story.let_be", Access.GM)
def let_be(game: Game, story: int) -> Report:
    """End a story that waits on a GM, with no effect."""
    found = game.all(Story).get(story)
    if not found or not found.chosen:
        raise Refusal(f"That story no longer waits on a GM. {command('inbox')} has what waits now.")
    _lapse(game, found)
    name = game.get(Company, found.company).name
    return report(f"{name}: {found.title}", "Nothing comes of it.", audience=found.audience)


def play_out(game: Game, story: Story, label: str) -> Aftermath:
    """Pay for a choice, make its roll and apply its effects. A sequel is left to the caller."""
    teller, company_id, chosen = game.ruleset.teller, story.company, story.choices[label]
    game.drop(story)
    game.book(company_id, -chosen.cost, story.public_title)
    effects, roll, went_well = teller.decide(game, company_id, chosen)
    after = Aftermath(effects.text if effects else "", went_well, roll, [game.money(-chosen.cost)] * bool(chosen.cost))
    if effects:
        effects = teller.bearable(game, company_id, effects)
        after.stakes += teller.stakes(game, company_id, effects, done=True)
    is_deed = story.by_gm or bool(effects and teller.is_memorable(effects))
    choosing = f"{scene(story)} They chose: {label}" if story.by_gm else f"{story.title}: {uncapitalised(label)}"
    told = choosing, after.text, ", ".join(after.stakes)
    game.tell(
        STORY if story.by_gm else INCIDENT,
        company_id,
        " ".join(stopped(sentence(words)) for words in told if words),
        Weight.DEED if is_deed else Weight.NEWS,
        audience=story.audience,
    )
    if effects:
        game.book(company_id, effects.money, story.public_title)
        teller.apply(game, story, chosen, effects, after)
    else:
        game.put(story.but(chosen=label))
    return after


def take_default(game: Game, story: Story, digest: Digest | None) -> None:
    """Take the advised choice of a story that nobody has answered."""
    digest = digest or Digest(game)
    after = play_out(game, story, terms.advised(game, terms.open_choices(game, story)))
    digest.roll(*filter(None, [after.roll]), *after.working, *after.news, audience=story.audience)
    if after.sequel:
        after.sequel.in_digest(digest)


@action("story.answer")
def answer(game: Game, story: int, choice: int, confirmed: bool = False) -> Report:
    found = game.all(Story).get(story)
    if not found or not found.awaits_company or not 0 <= choice < len(found.choices):
        raise Refusal(f"That has been answered already. {command('inbox')} has what waits now.")
    own, label = own_company(game, found.company), list(found.choices)[choice]
    if hindrance := game.ruleset.teller.hindrance(game, own.id):
        raise Refusal(f"{bold(own.name)} cannot answer while {hindrance}. The story will wait.")
    if not confirmed:
        paying = partial(terms.charge, game, own.id, found.choices[label])
        yes = offer(label, answer, story, choice, confirmed=True)
        if question := spending.ask_if_short(game, own.id, paying, f"{label.rstrip('.!?')}?", yes):
            return question
    return _card(game, own, found, label, play_out(game, found, label))


def _card(game: Game, company: Company, story: Story, label: str, after: Aftermath) -> Report:
    """Tell what came of a choice. A private story's card is posted only where others must hear of something."""
    stakes, waiting = sentence(", ".join(after.stakes)), game.all(Story).get(story.id)
    is_posted = not story.private or bool(waiting or after.sequel)
    title = story.public_title if is_posted else story.title
    lines = bold(stopped(label)), after.roll, after.text, dotted(stakes, stakes and treasury_line(game, company.id))
    card = report(
        f"{company.name}: {title if story.by_gm else uncapitalised(title)}",
        part(*lines, *after.news, audience=story.audience),
        part(*after.working, folded=True, audience=story.audience),
        "The GM says what follows." if waiting else None,
        tone=Tone.PLAIN if not after.roll else Tone.GOOD if after.went_well else Tone.BAD,
        choices=[inbox_button()],
        audience=EVERYONE if is_posted else story.audience,
    )
    if waiting and not game.caller.company:  # a lieutenant's card is never posted, so the digest pings instead
        question = question_for_gms(game, waiting)
        return pings.announcing(game, card.but(choices=tuple(question.buttons)), [question])
    if after.sequel:
        sequel = after.sequel.with_card(card.title)
        return sequel.but(parts=(*card.parts, *sequel.parts))
    return card
