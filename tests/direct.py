"""The action runner with no Discord at all, for races and long random plays."""

from bot.rules.action import call
from bot.rules.game import Actor
from bot.store.guilds import Guilds
from bot.ui.addresses import Request
from bot.ui.callers import Origin
from bot.ui.runner import Runner

GM = Origin(guild=1, caller=Actor(10**17), channel=5, manager=True)


class Recorder:
    """Stands for the caller, and keeps the answer."""

    deferred = False
    card = None

    async def publicly(self, card):
        self.card = card
        return True

    async def privately(self, card, *, replacing=False):
        self.card = card


def runner_in(home, rng):
    async def send(channel, card, nonce):
        raise AssertionError("nothing should need the outbox")

    (home / "guilds").mkdir(exist_ok=True)
    return Runner(Guilds(home), rng, send)


async def act(runner, action, *args, visitor=GM, **kwargs):
    recorder = Recorder()
    await runner.act(visitor, Request(call(action, *args, **kwargs)), recorder)
    return recorder.card.report
