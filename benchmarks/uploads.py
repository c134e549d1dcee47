"""What an upload costs. Each is tried in a process of its own, for its peak memory."""

import asyncio
import multiprocessing
import re
import resource
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.bench import bench
from benchmarks.upload_files import UPLOADS, Upload
from benchmarks.waits import QUIET, TARGET, summary, timed_beside
from bot.rules.action import call
from bot.rules.report import Refusal
from bot.rules.ruleset import DEFAULT
from bot.store.threads import in_thread

SECONDS, MEGABYTES = 2, 150


def megabytes(measure: str) -> float:
    return int(re.findall(rf"{measure}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def forget_the_peak() -> None:
    Path("/proc/self/clear_refs").write_text("5")


async def _attempt(upload: Upload, content: bytes) -> str:
    async with bench() as table:
        outcome = "read"

        async def upload_it() -> None:
            nonlocal outcome
            try:
                read = await in_thread(upload.read, content)
                if upload.action:
                    await table.act(1, call(upload.action, read))
            except Refusal:
                outcome = "refused"

        for guild in (1, QUIET):
            await table.found(guild, DEFAULT, 0)
        forget_the_peak()
        before = megabytes("VmRSS")
        seconds, waits = await timed_beside(table, upload_it())
        workbook_reader = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        peak = megabytes("VmHWM") - before + workbook_reader
        return f"{outcome} | {seconds:.2f} s | {peak:.0f} MB | {summary(waits)}"


def _in_this_process(name: str, content: bytes) -> str:
    return asyncio.run(_attempt(UPLOADS[name], content))


def uploads() -> None:
    print(
        f"| File | It is | Within (a bad one: {SECONDS} s) | More memory (a bad one: {MEGABYTES} MB) "
        f"| Another's wait (target {TARGET}) |\n|{' --- |' * 5}"
    )
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, upload in UPLOADS.items():
            print(f"| {name} | {pool.submit(_in_this_process, name, upload.make()).result()} |", flush=True)
