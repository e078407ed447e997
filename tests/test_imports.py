"""import-linter finds circles between folders. This finds those between modules, anywhere."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("dustup", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # its CycleError names the circle
    assert order.index("dustup.core.system") < order.index("dustup.engine.game")
