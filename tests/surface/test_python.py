"""The public Python names and signatures, hooks and codes are those in python.txt."""

import dataclasses
import inspect
import re
from typing import get_args

import playspec
from helpers import ROOT
from playspec import adapters, lab
from playspec.adapters.batches import Batch
from playspec.adapters.environment import Environment
from playspec.bots import registry
from playspec.engine import state
from playspec.engine.reflexes import PRESETS
from playspec.errors import Code
from playspec.hooks import specifications
from surface.pinning import assert_pinned

SOURCE = "".join(
    p.read_text("utf-8") for f in ("framework", "plugins") for p in (ROOT / f).rglob("*.py")
)


def signature(function):
    given = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
    return str(inspect.Signature(bare))


def members(kind, example=None):
    names = {*vars(kind), *getattr(example, "__dict__", ())}
    names |= (
        {each.name for each in dataclasses.fields(kind)}
        if dataclasses.is_dataclass(kind)
        else set()
    )
    for name in sorted(each for each in names if not each.startswith("_")):
        member = getattr(kind, name, None)
        yield f"  {name}{signature(member) if inspect.isfunction(member) else ''}"


def live_surface():
    game = playspec.load("kuhn-poker")
    examples = {
        playspec.Game: game,
        playspec.Fault: playspec.Fault("", 0),
        playspec.IllegalMove: playspec.IllegalMove("", ""),
        playspec.SpecError: playspec.SpecError(),
        lab.ClusterError: lab.ClusterError("", {}),
        lab.OutputError: lab.OutputError("", {}),
        lab.Interrupted: lab.Interrupted({}),
    }
    for module in playspec, lab, adapters:
        for name in sorted(module.__all__):
            found, title = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(found):
                is_error = issubclass(found, BaseException)
                base = next(c.__name__ for c in found.__mro__[1:] if c.__name__[0] != "_")
                yield title + f" < {base}" * is_error
                yield from members(found, examples.get(found))
            else:
                yield title + (signature(found) if inspect.isfunction(found) else "")
    yield "what pettingzoo_env gives"
    yield from members(Environment, adapters.pettingzoo_env(game))
    yield "what batch gives"
    yield from members(Batch, adapters.batch(game, 1))
    lists = {
        "a view": game.start(seed=1).view(0),
        "hooks": [n + signature(f) for n, f in vars(specifications).items() if "playspec_" in n],
        "bots": [name + signature(make) for name, make in registry._BUILT_IN.items()],
        "reflexes": [
            f"{name} {tuple(reflex.figures.values())}" for name, reflex in PRESETS.items()
        ],
        "codes of problems": get_args(Code),
        "codes of illegal moves": set(
            re.findall(r'IllegalMove\(\s*"([\w-]+)"', inspect.getsource(state))
        ),
        "environment variables": set(re.findall(r'"(PLAYSPEC_\w+)"', SOURCE)),
    }
    for title, entries in lists.items():
        yield title
        yield from (f"  {entry}" for entry in sorted(entries))


def test_the_python_surface_is_as_pinned():
    assert_pinned("python.txt", list(live_surface()))


def test_the_manual_has_every_name():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    ours = "\n".join(live_surface())
    ours = re.sub(r"(?s)what pettingzoo_env gives.*?\na view", "", ours)  # PettingZoo has its own
    names = re.findall(r"^(?:  |playspec\.(?:\w+\.)?)([\w-]+)", ours, re.MULTILINE)
    assert {name for name in names if not re.search(rf"[`.]{name}\b", manual)} == set()
