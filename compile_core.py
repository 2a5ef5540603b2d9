"""Compile the core in place with mypyc: ``python compile_core.py [MODULE ...]``.

The wheel's build runs it in a copy of the package. The core is each module named ``core.py``, and
each module in a folder named ``core``.
"""

import ast
import json
import os
import re
import runpy
import sys
from pathlib import Path
from typing import Any

import mypyc
from mypy.nodes import ClassDef
from mypyc.codegen import emitmodule
from setuptools import setup

# The compiled classes that users meet. mypyc drops docstrings, so theirs are written into the C.
PUBLIC = {
    "tarot/cards/core.py": ["CardSet"],
    "tarot/_engine/core.py": ["StateShell", "ViewShell", "TrickViewShell"],
}


def with_docstrings(code: str, definition: ast.ClassDef) -> str:
    """Return C *code* with the docstrings of a class, and of its public methods and properties."""
    name = definition.name
    places = {definition: rf'\.tp_doc = PyDoc_STR\("{name}\([^"]*"()'}
    for member in definition.body:
        if isinstance(member, ast.FunctionDef) and not member.name.startswith("_"):
            if any(ast.unparse(each) == "property" for each in member.decorator_list):
                entry = rf'_{name}_getseters\[\] = .*?\{{"{member.name}",[^}}]*?(NULL), NULL\}}'
            else:
                entry = rf'_{name}_methods\[\] = .*?PyDoc_STR\("{member.name}\([^"]*"()'
            places[member] = entry
    for node, pattern in places.items():
        if (found := re.search(pattern, code, re.DOTALL)) is None:
            raise RuntimeError(f"mypyc has left no place for the docstring of {name}.{node.name}")
        text = json.dumps(ast.get_docstring(node))  # ASCII text is written alike in JSON and in C.
        code = code[: found.start(1)] + text + code[found.end(1) :]
    return code


def parse_and_typecheck(*arguments: Any, original: Any = emitmodule.parse_and_typecheck) -> Any:
    """Do as mypyc does, and then have it compile a generic class like any other.

    mypy sets ``Generic`` apart from a class's other bases, and mypyc takes a base set apart for one
    that may bring attributes. It would give each instance a ``__dict__``, and test each attribute
    for being set whenever it is read.
    """
    result = original(*arguments)
    for name, module in result.files.items():
        for node in module.defs if name.startswith("tarot.") else ():
            if isinstance(node, ClassDef):
                node.base_type_exprs += node.removed_base_type_exprs
                node.removed_base_type_exprs = []
    return result


def main(modules: list[str]) -> None:
    """Compile these *modules* into one library."""
    # Modules that are not compiled import libraries, such as NumPy, that the build does not have.
    flags = ["--ignore-missing-imports", "--follow-imports=silent"]
    # mypyc is itself compiled. Only when run from its source does its build see the function above.
    emitmodule.parse_and_typecheck = parse_and_typecheck
    mypycify = runpy.run_path(str(Path(mypyc.__file__).with_name("build.py")))["mypycify"]
    level = os.environ.get("MYPYC_OPT_LEVEL", "3")  # The tests use "g", which compiles sooner.
    extensions = mypycify(
        [*flags, *modules], group_name="tarot._compiled", opt_level=level, debug_level="0"
    )
    source = max(
        (Path(p) for each in extensions for p in each.sources), key=lambda p: p.stat().st_size
    )
    code = source.read_text("utf-8")
    for module, names in PUBLIC.items():
        for node in ast.parse(Path(module).read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef) and node.name in names:
                code = with_docstrings(code, node)
    source.write_text(code, "utf-8")
    for extension in extensions if sys.platform != "win32" else ():
        extension.extra_compile_args = [
            *extension.extra_compile_args,
            "-fvisibility=hidden",  # Lets the C compiler inline one rule into another.
            "-Wno-misleading-indentation",  # GCC spends minutes on it in a file this long.
        ]
        if sys.platform == "linux":  # Calls into Python skip a jump.
            extension.extra_compile_args.append("-fno-plt")
    arguments = ["--quiet", "build_ext", "--inplace"]
    setup(name="core", py_modules=[], ext_modules=extensions, script_args=arguments)


if __name__ == "__main__":
    core = [*Path("tarot").rglob("core.py"), *Path("tarot").rglob("core/[!_]*.py")]
    main(sys.argv[1:] or sorted(path.as_posix() for path in core))
