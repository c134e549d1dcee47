"""Threads for long work. asyncio's own are few, and a few busy guilds would take them all."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# A guild uses three at most: for an action, an upload and suggestions. One is started only if none is idle.
_pool = ThreadPoolExecutor(256, "sellsword")


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    job = partial(work, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_pool, copy_context().run, job)
