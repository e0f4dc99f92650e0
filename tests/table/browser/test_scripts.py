"""tsc passes over a script that does not ask to be checked."""

import re

from helpers import ROOT


def test_every_script_that_is_linted_is_type_checked_too():
    (older,) = re.findall(r"!\*\*/{(.*)}", (ROOT / "biome.jsonc").read_text(encoding="utf-8"))
    scripts = (ROOT / "framework/playspec/table/browser/static").glob("*.js")
    unchecked = [s.stem for s in scripts if not s.read_text("utf-8").startswith("// @ts-check\n")]
    assert sorted(unchecked) == older.split(",")
