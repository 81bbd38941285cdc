"""These tests use the installed package, from a folder of their own. `.ci/python` runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import referee

PROJECT = Path(__file__).parents[2]
CARD_GAMES = [name for name in referee.shipped() if referee.load(name).players]
WELLS = [name for name in referee.shipped() if name not in CARD_GAMES]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REFEREE_CACHE", str(tmp_path / ".cache"))
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")


def command(*words):
    return subprocess.run(["referee", *map(str, words)], capture_output=True, text=True)


def objects(*words):
    return [json.loads(line) for line in command(*words, "--format", "json").stdout.splitlines()]


def played(game, moves=10**9):
    """The game after so many more moves, which vary but are always the same."""
    for count in range(moves):
        if game.is_finished:
            break
        game.play(game.legal[count * 7 % len(game.legal)])
    return game
