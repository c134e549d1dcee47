"""How a GM writes a story: the form, a private preview of how it was read, and sending it."""

from collections.abc import Callable, Iterator, Sequence

from bot.actions.access import find_company
from bot.actions.stories import telling
from bot.actions.stories.reading import Reading, Typed, read
from bot.rules import limits
from bot.rules.action import ANSWER, Access, Box, action
from bot.rules.fields import within
from bot.rules.game import Game
from bot.rules.records import Company
from bot.rules.report import GMS, Choice, Part, Refusal, Report, Tone, offer, part, report, view
from bot.rules.stories import Story
from bot.rules.text import bold, command, counted, dotted

EXAMPLE = "Pay the toll => He lowers the chain. [money -80]\nAsk who sent him"


def form(game: Game, company: str | None, private: bool, opens: int | None) -> Choice:
    """Check the options of `/gm story` before anything is typed, and return the button whose form it opens."""
    company_id = None if company is None else find_company(game, company).id
    steps = within(opens or 0, 0, limits.ADVANCE_STEPS, "opens")
    _receivers(game, company_id, None)
    return offer("Tell a story", draft, ANSWER, company=company_id, private=private, opens=steps)


def _prefill(box: str) -> Callable[..., str]:
    def prefill(game: Game, typed: Typed | None = None, after: int | None = None, **_: object) -> str:
        """Give back what was typed. What follows from a story begins with that story's title."""
        earlier = game.all(Story).get(after or 0)
        return str(getattr(typed or Typed(title=earlier.title if earlier else ""), box))

    return prefill


FORM = (
    Box("title", "Title", prefill=_prefill("title")),
    Box("text", "Text", long=True, prefill=_prefill("text")),
    Box("choices", "Choices, one a line (none for narration)", False, True, _prefill("choices"), EXAMPLE),
)


def _earlier(game: Game, after: int | None) -> Story | None:
    """The story whose choice this one follows from, if it follows from one."""
    earlier = game.all(Story).get(after or 0)
    if after and not (earlier and earlier.chosen):
        raise Refusal(f"The story that this follows no longer waits on a GM. Begin anew with {command('gm story')}.")
    return earlier


def _receivers(game: Game, company: int | None, earlier: Story | None) -> list[Company]:
    if company := earlier.company if earlier else company:
        return [find_company(game, company)]
    if not game.companies():
        raise Refusal(f"There is no {game.ruleset.words.company} yet. {command('company found')} starts one.")
    return game.companies()


@action("story.draft", Access.GM, form=FORM)
def draft(
    game: Game,
    title: str,
    text: Sequence[str] = (),
    choices: Sequence[str] = (),
    company: int | None = None,
    private: bool = False,
    opens: int = 0,
    after: int | None = None,
    typed: Typed | None = None,  # only for the form, which begins with it
) -> Report:
    """Show a GM how the form was read. Whatever is wrong, its Edit button has all that was typed."""
    typed = Typed(title=title, text="\n".join(text), choices="\n".join(choices))
    edit = offer("Edit…", draft, ANSWER, (), (), company, private, opens, after, typed).repeatable()
    reading = read(game, typed)
    try:
        earlier = _earlier(game, after)
        receivers = _receivers(game, company, earlier)
    except Refusal as refusal:
        reading.problems.insert(0, str(refusal))
    if reading.problems:
        kept = f"Nothing was sent. {bold('Edit')} opens the form with all that you typed."
        return view("The story cannot be read", *reading.problems, kept, tone=Tone.BAD, choices=[edit.primary()])
    words = game.ruleset.words
    return view(
        f"Preview: {reading.title}",
        dotted(
            f"For {bold(receivers[0].name if len(receivers) == 1 else f'each {words.company}')}",
            "private" if (earlier.private if earlier else private) else "public",
            opens and f"opens in {counted(opens, game.calendar.step)}",
            earlier and f"follows from {bold(earlier.chosen)}",
        ),
        *reading.text.splitlines(),
        *telling.hindered(game, receivers if reading.choices and not opens else []),
        *_read_back(game, reading, receivers[0]),
        choices=[offer("Send", send, typed, company, private, opens, after).primary(), edit],
    )


def _read_back(game: Game, reading: Reading, company: Company) -> Iterator[Part]:
    for label, answer in reading.choices.items():
        yield part(
            f"Its button says that it costs {game.money(answer.cost)}." if answer.cost else None,
            *game.ruleset.teller.read_back(game, company.id, answer),
            None if answer.then else "↳ It comes back to your inbox, and you say what follows.",
            heading=label,
        )
    hidden = "Players see what follows a choice only when they take it."
    yield part("\n" + (hidden if reading.choices else "It has no choices, so it is narration."))


@action("story.send", Access.GM)
def send(
    game: Game,
    typed: Typed,
    company: int | None = None,
    private: bool = False,
    opens: int = 0,
    after: int | None = None,
) -> Report:
    reading, earlier = read(game, typed), _earlier(game, after)
    if reading.problems:  # house rules have changed since the preview
        raise Refusal("\n".join(reading.problems))
    if earlier:
        game.drop(earlier)
    receivers, stories = _receivers(game, company, earlier), list[Story]()
    # Every story is made as a held one, since narration is never stored in any other state.
    begins = game.calendar.end_of(game.calendar.step, game.minute) + (opens - 1) * game.calendar.step_length
    for receiver in receivers:
        story = game.new(
            Story,
            company=receiver.id,
            title=reading.title,
            text=reading.text,
            choices=reading.choices,
            began=game.minute,
            by_gm=True,
            private=earlier.private if earlier else private,
            opens=begins,
        )
        batch = (stories[0] if stories else story).id if len(receivers) > 1 else 0
        stories.append(game.put(story.but(batch=batch, opens=story.opens if opens else None)))
    if not opens:
        return telling.tell_now(game, stories)
    return report(
        f"Held: {reading.title}",
        f"It opens for {bold(telling.names(game, stories))} {telling.when(game, stories[0].opens or 0)}.",
        "Until then only GMs know of it.",
        choices=[offer("Withdraw it", telling.withdraw, stories[0].id)],
        audience=GMS,
    )
