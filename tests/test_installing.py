"""Installs with pip into a folder outside the checkout, and runs from there."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT, mostly_soak

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
SHIPPED = ("framework", "plugins", "schemas", "specs", "pyproject.toml", "README.md", "LICENSE")


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(what, tmp_path):
    run(*PIP, "install", *OFFLINE, "--target", tmp_path / "site", what)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    return lambda *arguments: run(sys.executable, *arguments, env=environment, cwd=tmp_path)


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    leftovers = shutil.ignore_patterns("__pycache__", "*.egg-info")
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=leftovers)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def from_a_wheel(project):
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", project / "dist", project)
    return next((project / "dist").glob("*.whl"))


def from_a_git_url(project):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "Test"]):
        run("git", *command, cwd=project)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source", mostly_soak([from_a_wheel, from_a_git_url], 2))
def test_an_installed_copy_has_every_file_and_runs(project, tmp_path, source):
    packages = {"playspec": "framework/playspec"}
    packages |= {f"playspec_{name}": name for name in ("plugins", "schemas", "specs")}
    wanted = {
        tmp_path / "site" / package / path.relative_to(project / folder)
        for package, folder in packages.items()
        for path in (project / folder).rglob("*")
        if path.is_file()
    }
    python = installed(source(project), tmp_path)
    assert [path for path in wanted if not path.exists()] == []
    where = python("-c", "import playspec, playspec_specs; print(playspec, playspec_specs)")
    assert where.count(str(tmp_path / "site")) == 2
    assert " win" in python(tmp_path / "site" / "bin" / "playspec", "run", "big-points")


def test_a_plugin_in_its_own_package_adds_a_game_a_mod_and_a_function(write, tmp_path):
    write(
        "extra/pyproject.toml",
        """
        [project]
        name = "playspec-extra"
        version = "2.5"
        entry-points.playspec.extra = "extra"
        [tool.setuptools]
        packages = ["extra"]
        package-data.extra = ["**/*.yaml"]
        """,
    )
    write(
        "extra/extra/__init__.py",
        """
        from pathlib import Path
        import playspec

        def triangle(n: int) -> int:
            return n * (n + 1) // 2

        @playspec.hookimpl
        def playspec_functions():
            return [triangle]

        @playspec.hookimpl
        def playspec_games():
            return [Path(__file__).parent / "sums"]

        @playspec.hookimpl
        def playspec_mods():
            return [Path(__file__).parent / "gift.yaml"]
        """,
    )
    scoring = "plugins: [extra]\nscoring:\n  lines:\n    gift: triangle"
    game = f"playspec: 1\nname: sums\nplayers: 1\nphases: {{main: end game}}\n{scoring}(4)"
    write("extra/extra/sums/game.yaml", game)
    write("extra/extra/gift.yaml", f"playspec: 1\nmod: gift\nextends: pig\n{scoring}(5)")
    python = installed(tmp_path / "extra", tmp_path)

    def gift(*arguments):
        played = json.loads(python("-m", "playspec", "run", *arguments, "--json"))
        return played["standings"][0]["lines"]["gift"]

    assert (gift("sums"), gift("pig", "--mod", "gift", "--record", "game.json")) == (10, 15)
    assert json.loads((tmp_path / "game.json").read_text())["plugins"] == {"extra": "2.5"}
