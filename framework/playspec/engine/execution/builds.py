"""One game's builds, each compiled and linked when it is first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.runner import Build, PublicBuild, Runner


class Builds:
    """What a state needs of its game. `Game` adds the public members."""

    def __init__(
        self, blueprint: Blueprint, build: PublicBuild, state_class: Callable[[Runner], type[Any]]
    ) -> None:
        self._blueprint, self._build, self._state_class = blueprint, build, state_class
        self._catalog = Catalog(blueprint.model, blueprint.description)
        self._runners: dict[Build, Runner] = {}
        self._lock = threading.Lock()
        hooks = {"playspec_move", "playspec_result"}
        self._observers = [each for each in blueprint.plugins if not hooks.isdisjoint(each.hooks)]

    def _runner_for(self, build: Build) -> Runner:
        if build not in self._runners:  # a build that is ready never waits for another to compile
            with self._lock:
                if build not in self._runners:
                    runner = Runner(self._blueprint, self._catalog, build)
                    runner.state_class = self._state_class(runner)
                    self._runners[build] = runner
        return self._runners[build]
