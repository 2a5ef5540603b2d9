"""No module imports itself by way of others. Imports for typing and inside functions count."""

import graphlib

import grimp
import pytest


def first_circle(graph):
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_the_package_has_no_import_circle():
    graph = grimp.build_graph("tarot", cache_dir=None)
    assert len(graph.modules) > 100
    # The one exception: _repr_svg_ imports the drawing code when a notebook asks for a picture.
    for module in ("tarot.cards.card", "tarot.cards.core", "tarot._engine.base"):
        graph.remove_import(importer=module, imported="tarot.svg")
    assert first_circle(graph) is None


@pytest.mark.parametrize(
    "hiding_place", ["def later():", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:"]
)
def test_a_circle_cannot_hide(hiding_place, tmp_path, monkeypatch):
    (package := tmp_path / "circular").mkdir()
    (package / "__init__.py").touch()
    (package / "one.py").write_text("from circular import other\n")
    (package / "other.py").write_text(f"{hiding_place}\n    from circular import one\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert first_circle(grimp.build_graph("circular", cache_dir=None)) is not None
