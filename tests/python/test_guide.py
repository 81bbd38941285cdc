"""Follows the guide. Its agent is trained for a token number of steps, and plays few games."""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

from conftest import PROJECT

TOKENS = {"100_000": "256", "--count 250": "--count 2"}


def test_the_guide_runs_and_prints_what_it_shows():
    shutil.copytree(PROJECT / "replays", "replays")
    guide = (PROJECT / "docs/guides/python.md").read_text()
    for full, token in TOKENS.items():
        assert full in guide
        guide = guide.replace(full, token)
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, file, text in re.findall(r"```(\w+)(?: file=(\S+))?\n(.*?)```", guide, re.S):
        if file:
            Path(file).write_text(text)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, names, "python.md", None, 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs
        elif language == "console":
            for line in re.findall(r"^\$ (.*)", text, re.M):
                run = subprocess.run(line, shell=True, capture_output=True, text=True)
                assert run.returncode == 0, run.stdout + run.stderr
    assert runner.tries > 0
    assert re.search(r"agent +6 ", run.stdout)
