"""Giving a GM's story to its companies: at once, or when the clock reaches the step for which it is held."""

from collections.abc import Sequence

from bot.actions import inbox, pings
from bot.actions.access import own_company
from bot.actions.stories import answers, terms
from bot.rules.action import Access, action
from bot.rules.digest import event_line
from bot.rules.events import Weight
from bot.rules.game import Game
from bot.rules.matters import Matter, Urgency
from bot.rules.records import Company
from bot.rules.report import EVERYONE, GMS, Choice, Part, Refusal, Report, offer, part, report
from bot.rules.stories import Story
from bot.rules.text import bold, command, counted, listed, stopped


def names(game: Game, stories: Sequence[Story]) -> str:
    """Name the companies of one telling."""
    if len(stories) > 1:
        return f"each {game.ruleset.words.company}"
    return game.get(Company, stories[0].company).name


def tell_now(game: Game, stories: Sequence[Story]) -> Report:
    """Make the card of one telling. For a private one it says only that there is something to read."""
    first = stories[0]
    if not first.choices:
        _narrate(game, stories)
    matters = [answers.matter_of(game, story) for story in stories if story.choices]
    if first.private:
        card = report(
            f"A private word for {names(game, stories)}",
            f"Only its players and the GMs can read it, under {bold('Details')}.",
            *(_private_part(game, story) for story in stories),
            choices=inbox.buttons(game, matters[0], named=False) if len(matters) == 1 else _inbox(matters),
        ).but(ping_users=tuple(dict.fromkeys(game.get(Company, story.company).captain for story in stories)))
    elif len(stories) == 1 and matters:
        card = report(first.title, f"For {bold(names(game, stories))}", *matters[0].detail, choices=matters[0].buttons)
    else:
        lines = [terms.common_line(game, label, answer) for label, answer in first.choices.items()]
        whom = f"Each {game.ruleset.words.company} makes its own choice." if matters else None
        buttons = [offer(label, answer_own, first.id, i).repeatable() for i, label in enumerate(first.choices)]
        card = report(first.title, *first.text.splitlines(), *lines, whom, choices=buttons)
    return pings.announcing(game, card, matters)


def _inbox(matters: Sequence[Matter]) -> list[Choice]:
    return [inbox.inbox_button()] if matters else []


def _private_part(game: Game, story: Story) -> Part:
    lines = answers.matter_of(game, story).detail if story.choices else story.text.splitlines()
    heading = f"{game.get(Company, story.company).name}: {story.title}"
    return part(*lines, heading=heading, audience=story.audience)


def _narrate(game: Game, stories: Sequence[Story]) -> None:
    """Put narration in the chronicle, which ends it. What all companies heard together is one line."""
    first = stories[0]
    for story in stories:
        game.drop(story)
        if len(stories) == 1 or story.private:
            game.tell(answers.STORY, story.company, answers.scene(story), Weight.DEED, audience=story.audience)
    if len(stories) > 1 and not first.private:
        game.tell(answers.STORY, None, answers.scene(first), Weight.DEED, audience=EVERYONE)


@action("story.answer_own")
def answer_own(game: Game, batch: int, choice: int) -> Report:
    """Answer a story that each company was given, for the caller's current company and no other."""
    own = own_company(game)
    if not (story := next((story for story in game.of(Story, own.id) if story.batch == batch), None)):
        raise Refusal(f"That story waits for no answer from {bold(own.name)}. {command('inbox')} has what waits now.")
    return answers.answer(game, story.id, choice)


def _held(game: Game) -> dict[int, list[Story]]:
    """The stories that have yet to open, by the first id of their telling."""
    tellings: dict[int, list[Story]] = {}
    for story in game.all(Story).values():
        if story.opens is not None:
            tellings.setdefault(story.batch or story.id, []).append(story)
    return tellings


def open_due(game: Game) -> None:
    """Open each story whose time has come. The digest then tells narration as news, and the rest as matters."""
    for stories in _held(game).values():
        if (stories[0].opens or 0) > game.minute:
            continue
        if not stories[0].choices:
            _narrate(game, stories)
            continue
        for story in stories:
            game.put(story.but(opens=None))
            if story.by_gm:  # so that an advance to the next event stops here
                text = f"a story begins: {stopped(story.title)}"
                game.tell("story begins", story.company, text, audience=story.audience)


def open_on_arrival(game: Game) -> list[Part]:
    """Open what fell due in days that passed without a digest, and tell of it for the card."""
    told = len(game.events)
    open_due(game)
    return [part(event_line(game, event), audience=event.audience) for event in game.events[told:]]


def drop_all(game: Game, company_id: int) -> None:
    """End the stories of a company that is no more."""
    for story in game.of(Story, company_id):
        game.drop(story)


def when(game: Game, opens: int) -> str:
    steps = max(1, game.calendar.steps_until(game.minute, opens))
    return f"in {counted(steps, game.calendar.step)}"


@inbox.of_the_campaign
def held_matters(game: Game) -> list[Matter]:
    """Remind the GMs of what they have written for later."""
    return [
        Matter(
            key=f"story:{telling}:held",
            company=None,
            urgency=Urgency.OPEN,
            text=f"{bold(first.title)} opens for {names(game, stories)} {when(game, first.opens or 0)}.",
            choices=[offer(f"Withdraw: {first.title}", withdraw, telling)],
            for_gms=True,
            audience=GMS,
        )
        for telling, stories in _held(game).items()
        if (first := stories[0]).by_gm
    ]


@action("story.withdraw", Access.GM)
def withdraw(game: Game, telling: int) -> Report:
    if not (stories := _held(game).get(telling)):
        raise Refusal(f"That story has opened, or was withdrawn. {command('inbox')} has what waits now.")
    for story in stories:
        game.drop(story)
    return report(f"Withdrawn: {stories[0].title}", "No player has seen it.", audience=GMS)


def hindered(game: Game, companies: Sequence[Company]) -> list[str]:
    """Say which companies cannot answer just now."""
    by_cause: dict[str, list[str]] = {}
    for company in companies:
        if cause := game.ruleset.teller.hindrance(game, company.id):
            by_cause.setdefault(cause, []).append(bold(company.name))
    return [
        f"{listed(which)} cannot answer while {cause}, so the story will wait." for cause, which in by_cause.items()
    ]
