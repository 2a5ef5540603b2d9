"""No module imports itself by way of others. Imports for typing and inside functions count."""

import graphlib

import grimp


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
