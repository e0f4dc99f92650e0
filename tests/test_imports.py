"""No module imports itself by way of others, even for a type or inside a function."""

import grimp
import networkx as nx
import pytest


def cycles(package):
    """Each is the set of the modules that can all reach each other."""
    imports = grimp.build_graph(package, cache_dir=None)
    graph = nx.DiGraph(
        (module, imported)
        for module in imports.modules
        for imported in imports.find_modules_directly_imported_by(module)
    )
    return [sorted(each) for each in nx.strongly_connected_components(graph) if len(each) > 1]


def test_the_package_has_no_import_cycle():
    assert cycles("playspec") == []


@pytest.mark.parametrize(
    "way_back",
    [
        "import ring.a",
        "def late():\n    from ring import a",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from ring.a import A",
    ],
)
def test_a_cycle_is_found_however_it_is_written(write, tmp_path, monkeypatch, way_back):
    modules = {"__init__": "", "a": "import ring.b", "b": "import ring.c", "c": way_back}
    for name, text in modules.items():
        write(f"ring/{name}.py", text)
    monkeypatch.syspath_prepend(tmp_path)
    assert cycles("ring") == [["ring.a", "ring.b", "ring.c"]]
