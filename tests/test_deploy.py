import os
import shutil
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


def test_the_unit_restarts_through_the_script_whose_pause_an_hour_of_running_resets(tmp_path):
    unit = (BACK_OFF[1].parent / "sellsword.service").read_text()
    assert "\nExecStart=/opt/sellsword/bin/back-off " in unit and "\nRestartSteps" not in unit
    for name, body in {"sleep": 'echo "$1" >> pauses', "date": "cat now"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "now").write_text("0")
    fourth_run_is_long = "touch pauses; n=$(wc -l < pauses); test $n -ne 3 || echo 3600 > now; test $n -eq 5"
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run([*BACK_OFF, "sh", "-c", fourth_run_is_long], cwd=tmp_path, env=path, check=True, timeout=60)
    assert (tmp_path / "pauses").read_text().split() == ["10", "20", "40", "10", "20"]


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_a_clone_with_autocrlf_keeps_the_scripts_line_ends(tmp_path):
    script, git = tmp_path / "back-off", ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    shutil.copy(BACK_OFF[1], script)
    shutil.copy(BACK_OFF[1].parents[1] / ".gitattributes", tmp_path)
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "add", "."], check=True)
    script.unlink()
    subprocess.run([*git, "checkout-index", "back-off"], check=True)
    assert b"\r" not in script.read_bytes()


def test_sigterm_reaches_the_command_which_is_not_started_again():
    command = "trap 'echo closed; exit 1' TERM; echo running; while :; do sleep 0.05; done"
    with subprocess.Popen([*BACK_OFF, "sh", "-c", command], stdout=subprocess.PIPE, text=True) as script:
        assert script.stdout.readline() == "running\n"
        script.terminate()
        assert script.communicate(timeout=60)[0] == "closed\n"
    assert script.returncode == 0
