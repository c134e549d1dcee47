import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the image's script needs a POSIX shell")

BACK_OFF = ["sh", Path(__file__).parents[1] / "deploy" / "back-off"]


def test_the_pause_between_failed_starts_doubles_up_to_15_minutes(tmp_path):
    sleep = tmp_path / "sleep"
    sleep.write_text('#!/bin/sh\necho "$1" >> pauses\n')
    sleep.chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    fails_nine_times = "touch pauses; test $(wc -l < pauses) -eq 9"
    subprocess.run([*BACK_OFF, "sh", "-c", fails_nine_times], cwd=tmp_path, env={"PATH": path}, check=True, timeout=60)
    assert list(map(int, (tmp_path / "pauses").read_text().split())) == [10, 20, 40, 80, 160, 320, 640, 900, 900]


def test_sigterm_reaches_the_command_which_is_not_started_again():
    command = "trap 'echo closed; exit 1' TERM; echo running; while :; do sleep 0.05; done"
    with subprocess.Popen([*BACK_OFF, "sh", "-c", command], stdout=subprocess.PIPE, text=True) as script:
        assert script.stdout.readline() == "running\n"
        script.terminate()
        assert script.communicate(timeout=60)[0] == "closed\n"
    assert script.returncode == 0
