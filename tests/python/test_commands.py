import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from conftest import PROJECT, command, objects

import referee

BARRED = {"rounds": ["Y5 Z3 Y6 C2 Y1", "Z4 Z7 Z2 Y2 P3"]}


def test_check_gives_the_json_and_the_reports_of_the_command():
    replays = PROJECT / "replays"
    verdicts = referee.check(replays, ignore_expect=True)
    assert [own.json for own in verdicts] == objects("check", replays, "--ignore-expect")
    printed = command("check", replays, "--ignore-expect").stdout
    assert all(own.report() in printed for own in verdicts)
    assert {own.status for own in verdicts} == {"passed", "failed"}


def test_a_dict_is_a_log():
    [verdict] = referee.check(BARRED)
    assert not verdict
    assert [(own["rule"], own["move"]) for own in verdict.violations] == [("barred-colour", 9)]
    assert "Viktor did not follow yellow here" in verdict.report()
    assert referee.check(BARRED, referee.load("paradoks", set={"trump": "blue"}))[0].passed
    assert referee.check({"rounds": np.array([["Y5", "Z3", "Y6", "C2", "Y1"]])})[0].passed


def test_nothing_passes_in_silence():
    Path("logs").mkdir()
    with pytest.raises(referee.Error, match="no logs found"):
        referee.check("logs")
    Path("logs/cut.ron").write_text("Tricks(rounds: [")
    Path("logs/package.json").write_text('{"name": "other"}')
    with pytest.warns(UserWarning, match="JSON"):
        assert [own.status for own in referee.check("logs")] == ["error"]
    assert referee.check("missing.ron")[0].status == "error"


def test_simulate_gives_the_json_of_the_command():
    [expected] = objects("simulate", "whist", "--count", 50, "--practice", 100, "--seed", 3)
    assert referee.simulate("whist", count=50, practice=100, seed=3) == expected
    options = ["--count", 99, "--player", "random", "--measure", "long=moves > 30"]
    expected = objects("simulate", "paradoks", "--against", "paradoks-no-trump", *options)
    runs = referee.simulate(
        "paradoks", 99, "random", against="paradoks-no-trump", measures={"long": "moves > 30"}
    )
    assert runs == expected


def test_compare_gives_the_json_of_the_command():
    [expected] = objects("compare", "paradoks", "paradoks-no-trump", "--example")
    assert referee.compare("paradoks", "paradoks-no-trump", example=True) == expected
    assert expected["result"] == "found"
    with pytest.raises(referee.Error, match="different tables"):
        referee.compare("paradoks", "mini-tetris")


def test_the_command_has_the_usual_exit_codes():
    Path("game.ron").write_text('Tricks(rounds: ["Y5 Y5"])')
    codes = [command(*words).returncode for words in [["--version"], ["check", "game.ron"], ["x"]]]
    assert codes == [0, 1, 2]
    assert referee.__version__ in command("--version").stdout


def test_a_function_is_a_bot_that_sees_the_observation_of_its_game():
    Path("bot.py").write_text(
        "import referee\n"
        "game = referee.load('euchre').deal(seed=4)\n"
        "def choose(turn):\n"
        "    print('this is no answer')\n"
        "    for made in turn['history'][len(game.view()['history']):]:\n"
        "        game.play(game.legal[0] if made.get('secret') else made['move'])\n"
        "    assert (turn['observation'] == game.observation()).all()\n"
        "    return turn['mask'].argmax()\n"
        "referee.run_bot(choose)\n"
    )
    options = ["--count", 1, "--seed", 4, "--player", "North=python bot.py", "--out", "logs"]
    run = command("generate", "euchre", *options)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    "call",
    [
        "referee.Trained(rules, practice=10**9)",
        "referee.simulate(rules, 10**11, 'random')",
        "referee.Search(rules, 10**7, practice=8).choose(rules.deal(seed=1))",
        "referee.compare(rules, late, timeout=10**6)",
    ],
)
def test_a_long_call_lets_threads_run_and_stops_on_ctrl_c(call):
    late = "game late extends bridge\nrule r when move == 52 and hand.size == 2 say '' then allow"
    program = f"""
import threading, referee
rules, late = referee.load("bridge"), referee.parse({late.replace("'", '"')!r})
threading.Timer(0.5, lambda: print("running", flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print("stopped", len(rules.deal().legal))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Only a call that hangs meets this deadline.
        deadline = threading.Timer(120, process.kill)
        deadline.start()
        assert process.stdout.readline() == "running\n"
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
        deadline.cancel()
    assert rest == "stopped 36\n"
