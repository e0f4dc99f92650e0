"""Installs the last commit into new environments outside the checkout, and runs every game there.

It does so from a wheel and from a git URL, first with no extras and then with all of them; and
then with uv and with pipx.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from oldest import PROJECT

ROOT = Path(__file__).resolve().parents[2]
GAMES = sorted(path.parent.name for path in ROOT.glob("specs/*/game.yaml"))
EXTRAS = ",".join(name for name in PROJECT["optional-dependencies"] if name != "dev")
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
WITH_EXTRAS = (
    "import playspec.adapters as a, playspec; a.pettingzoo_env(playspec.load('pig')).reset()"
)


def run(folder, *command, code=0):
    environment = os.environ | {"PLAYSPEC_CACHE": str(folder / "cache")}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == code, f"{command}\n{done.stdout}{done.stderr}"
    return done


def check(folder, url):
    run(folder, sys.executable, "-m", "venv", "venv")
    python, playspec = folder / "venv/bin/python", folder / "venv/bin/playspec"
    for extras in "", f"[{EXTRAS}]":
        run(folder, python, "-m", "pip", "install", f"playspec{extras} @ {url}")
        listed = json.loads(run(folder, playspec, "list", "--json").stdout)["games"]
        assert [game["name"] for game in listed] == GAMES
        for game in GAMES:
            run(folder, playspec, "run", game, "--seed", "1", "--record", "game.json")
            assert "verified" in run(folder, playspec, "replay", "game.json").stdout
        run(folder, playspec, "simulate", "pig", "--games", "1000", "--bot", "greedy")
        report = playspec, "simulate", "pig", "--games", "1000", "--report", "report.html"
        if extras:
            run(folder, *report)
            run(folder, python, "-c", WITH_EXTRAS)
        else:
            assert "playspec[lab]" in run(folder, *report, code=2).stderr
        print(
            f"{url.partition(':')[0]}, {extras or 'no extras'}: {len(GAMES)} games ran", flush=True
        )


def check_as_a_tool(folder, tool, wanted):
    """As a designer installs it, and then follows the tutorial's commands to a printed deck."""
    places = "UV_TOOL_DIR", "PIPX_HOME", "UV_TOOL_BIN_DIR", "PIPX_BIN_DIR", "PIPX_MAN_DIR"
    os.environ.update({name: str(folder / ("bin" if "BIN" in name else name)) for name in places})
    run(folder, sys.executable, "-m", "venv", "tools")
    run(folder, folder / "tools/bin/python", "-m", "pip", "install", tool[0])
    run(folder, folder / "tools/bin" / tool[0], *tool[1:], "install", wanted)
    for language, title, text in BLOCK.findall((ROOT / "docs/tutorial.md").read_text("utf-8")):
        if title:
            (folder / title).parent.mkdir(parents=True, exist_ok=True)
            (folder / title).write_text(text, encoding="utf-8")
        for example in text.split("$ playspec ")[1:] if language == "console" else ():
            words = shlex.split(example.splitlines()[0])
            run(folder, folder / "bin/playspec", *words, code=int("[exit 1]" in example))
    assert (folder / "magpie.pdf").read_bytes().startswith(b"%PDF")
    print(f"{tool[0]}: the tutorial was followed to a printed deck", flush=True)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(folder, "git", "clone", ROOT, "clone")
        run(folder, sys.executable, "-m", "pip", "wheel", "--no-deps", "./clone")
        # After a name, older versions of pip want a host in the URL.
        urls = next(folder.glob("*.whl")).as_uri(), f"git+file://localhost{folder / 'clone'}"
        for number, url in enumerate(urls):
            (own := folder / str(number)).mkdir()
            check(own, url)
        tools = (
            (["uv", "tool"], f"{folder / 'clone'}[all]"),
            (["pipx"], f"playspec[all] @ {urls[1]}"),
        )
        for tool, wanted in tools:
            (own := folder / tool[0]).mkdir()
            check_as_a_tool(own, tool, wanted)


if __name__ == "__main__":
    main()
