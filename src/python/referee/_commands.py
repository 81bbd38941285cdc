"""`check`, `simulate` and `compare`, with the JSON of those commands as Python's own values."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, overload

from . import _native
from ._native import Error, Rules

Json = dict[str, Any]
Path = str | os.PathLike[str]
AnyRules = Rules | Path


def as_rules(rules: AnyRules) -> Rules:
    """Rules that are loaded already, or those at a path or with a name."""
    return rules if isinstance(rules, Rules) else _native.load(rules)


@dataclass(frozen=True)
class Verdict:
    """What came of one log. It is true if the log has passed."""

    path: str
    status: Literal["passed", "failed", "error"]
    violations: list[Json] = field(repr=False)
    """Each broken rule with its causes, whether or not the log expects it."""
    errors: list[Json] = field(repr=False)
    """Why the log could not be read, or which of its expectations it has missed."""
    json: Json = field(repr=False)
    """All of the above and the outcome, as `referee check --format json` has it."""
    _report: str = field(repr=False)

    @property
    def passed(self) -> bool:
        """Whether it breaks just the rules that it expects to, and meets its other expectations."""
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def report(self) -> str:
        """What `referee check` prints for it. For most logs that pass, that is nothing."""
        return self._report


def check(
    logs: Path | Mapping[str, Any] | Iterable[Path | Mapping[str, Any]],
    rules: AnyRules | None = None,
    *,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    ignore_expect: bool = False,
    complete: bool = False,
) -> list[Verdict]:
    """Judges logs, and gives a verdict for each game, in order.

    `logs` is a file, a folder, one log as a dict, or several of those; dicts come first.
    `rules` replace those that the logs name. The rest are as the options of `referee check`.
    """
    named = [logs] if isinstance(logs, str | os.PathLike | Mapping) else list(logs)
    dicts = [log for log in named if isinstance(log, Mapping)]
    options = {
        "paths": [log for log in named if not isinstance(log, Mapping)],
        "texts": [(f"<dict {number}>", _as_json(log)) for number, log in enumerate(dicts, 1)],
        "include": _as_list(include),
        "exclude": _as_list(exclude),
        "ignore_expect": ignore_expect,
        "complete": complete,
    }
    values = _read(*_native.check(None if rules is None else as_rules(rules), options))
    return [
        Verdict(own["path"], own["status"], own["violations"], own["errors"], own, report)
        for own, report in zip(values[::2], values[1::2], strict=True)
    ]


@overload
def simulate(
    rules: AnyRules,
    count: int | None = None,
    player: str | Mapping[str, str] = "trained",
    *,
    against: None = None,
    seed: int = 0,
    length: int | None = None,
    practice: int | None = None,
    measures: Mapping[str, str] | None = None,
    where: str | Iterable[str] = (),
) -> Json: ...
@overload
def simulate(
    rules: AnyRules,
    count: int | None = None,
    player: str | Mapping[str, str] = "trained",
    *,
    against: AnyRules,
    seed: int = 0,
    length: int | None = None,
    practice: int | None = None,
    measures: Mapping[str, str] | None = None,
    where: str | Iterable[str] = (),
) -> list[Json]: ...
def simulate(
    rules: AnyRules,
    count: int | None = None,
    player: str | Mapping[str, str] = "trained",
    *,
    against: AnyRules | None = None,
    seed: int = 0,
    length: int | None = None,
    practice: int | None = None,
    measures: Mapping[str, str] | None = None,
    where: str | Iterable[str] = (),
) -> Json | list[Json]:
    """Plays many games, and gives their statistics as `referee simulate --format json` does.

    `player` is one of referee's own, or a dict of them by seat. `measures` are expressions by
    name. With `against`, it gives a list of two: one for `rules`, and one for that variant.
    """
    if not isinstance(player, str | Mapping):
        raise Error(f'`player` is a name such as "trained", not {player!r}')
    options = {
        "count": count,
        "seed": seed,
        "length": length,
        "players": list(player.items()) if isinstance(player, Mapping) else [(None, player)],
        "practice": practice,
        "measures": list((measures or {}).items()),
        "conditions": _as_list(where),
    }
    sides = [rules] if against is None else [rules, against]
    runs: list[Json] = _read(*_native.simulate([as_rules(side) for side in sides], options))
    return runs[0] if against is None else runs


def compare(
    rules: AnyRules,
    other: AnyRules,
    *,
    only: str | Iterable[str] = (),
    legal: bool = False,
    dealt: bool = False,
    moves: int | None = None,
    timeout: float | None = None,
    example: bool = False,
) -> Json:
    """Looks for the shortest game that two rule sets judge differently, as `referee compare` does.

    The answer's `result` is "found", "none" or "undecided". With `example`, it has the game.
    """
    options = {
        "only": _as_list(only),
        "legal": legal,
        "dealt": dealt,
        "moves": moves,
        "timeout": timeout,
        "example": example,
    }
    answer: Json = json.loads(_native.compare(as_rules(rules), as_rules(other), options))
    return answer


def _as_list(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _as_json(log: Mapping[str, Any]) -> str:
    def plain(value: Any) -> Any:
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers
            return value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise Error(f"a log cannot hold {value!r}; use lists, dicts, strings, numbers and None")

    return json.dumps(dict(log), default=plain, ensure_ascii=False)


def _read(lines: str, remarks: list[str]) -> list[Any]:
    for remark in remarks:
        warnings.warn(f"\n{remark.rstrip()}", stacklevel=3)
    return [json.loads(line) for line in lines.split("\n") if line]
