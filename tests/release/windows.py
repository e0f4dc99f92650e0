"""Runs the engine's and the commands' tests on a Windows Python, under Wine.

The playthroughs and the frozen records among them were made on Linux, so they compare the games.
It needs wine, micromamba and x86_64-w64-mingw32-gcc. Arguments go to pytest in place of the usual.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOME = ROOT / ".venv-windows"
PYTHON, SITE = HOME / "python", HOME / "python/Lib/site-packages"
PREFIX = Path(tempfile.gettempdir(), "playspec-wine")  # it links to /, which linters would follow
TESTS = [
    *("tests/engine", "tests/cli", "tests/modding", "tests/paper", "tests/editor", "tests/frozen"),
    *("tests/games/test_every_game.py", "tests/bots/test_search.py", "tests/docs/test_examples.py"),
    *("tests/table/browser/test_live_tables.py", "tests/table/test_terminal.py"),
    *("-k", "not (test_scenarios or battery or mods_combine or fast_build or solving)"),
]
LIBRARIES = "colorama", "distributed", "pip", "pytest", "pytest-xdist", "psutil", "pandas"
# Wheels that are built from Rust import this function, which Wine 8 lacks.
SHIM = """
#include <windows.h>
BOOLEAN WINAPI SystemFunction036(void *, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T size) {
    return SystemFunction036(data, (ULONG)size);
}
"""


def run(*command, **options):
    subprocess.run([*map(str, command)], check=True, **options)


def install(*wanted):
    platform = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:"
    run(sys.executable, "-m", "pip", "install", "-qU", *platform, "--target", SITE, *wanted)


def prepare():
    """Playspec is installed from a wheel, so the tests run what a user would get."""
    if absent := [
        n for n in ("wine", "micromamba", "x86_64-w64-mingw32-gcc") if not shutil.which(n)
    ]:
        sys.exit(f"This needs {' and '.join(absent)} on PATH.")
    for stale in (HOME / "wheel", ROOT / "build", *SITE.glob("playspec*")):
        shutil.rmtree(stale, ignore_errors=True)
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", HOME / "wheel", ROOT)
    wheel = next((HOME / "wheel").glob("*.whl"))
    if not (shim := PYTHON / "bcryptprimitives.dll").exists():
        where = "-p", PYTHON, "--platform", "win-64", "-c", "conda-forge"
        run("micromamba", "create", "-qy", *where, "python=3.11")
        install(f"{wheel}[all,learning]", *LIBRARIES)
        compiler = "x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32"
        run(*compiler, "-o", shim, input=SHIM.encode())
    install("--no-deps", wheel)


def main(arguments):
    prepare()
    folders = ";".join(f"Z:{each}" for each in (PYTHON, PYTHON / "Library/bin"))
    wine = {"WINEPREFIX": str(PREFIX), "WINEPATH": folders, "WINEDEBUG": "-all"}
    wine["WINEDLLOVERRIDES"] = (
        "ucrtbase=n,b"  # Microsoft's own, as Wine 8's is too little for NumPy
    )
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | wine
    run("wine", "winecfg", "-v", "win10", env=environment)
    command = ["wine", PYTHON / "python.exe", "-m", "pytest", "-q", *(arguments or ["-n2", *TESTS])]
    # Wine's Python takes only a pipe or a console for its streams.
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **streams) as tests:
        while chunk := tests.stdout.read1():
            print(chunk.decode(errors="replace"), end="", flush=True)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
