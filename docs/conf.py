"""Sphinx settings. The build needs no network, so names from other projects are not linked."""

import doctest
import sys
from pathlib import Path

import tarot

project = "tarot-rules"
release = tarot.__version__
html_theme = "furo"
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["manual.css"]

sys.path.append(str(Path(__file__).parent))
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest", "gallery", "real_types"]

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_use_unqualified_type_names = True
maximum_signature_line_length = 100

# Sphinx's own flags would let any message pass for an error's.
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
doctest_global_setup = f"import os; os.chdir({str(Path(__file__).parents[1])!r})"
doctest_path = [str(Path(__file__).parents[1] / "examples" / "high-trump")]

# Names in signatures that have no entry in the reference.
UNLINKED = (
    r"collections\.abc\.\w+|datetime\.date|enum\.Enum|os\.PathLike|pathlib\.Path|(random\.)?Random",
    r"(gymnasium|numpy)\..+|NDArray|ArrayLike|DTypeLike",
    r"Json|DataFrame",  # Any JSON value, and a data frame of any library.
    r"(tarot\.[\w.]+\.)?(_?[A-Z][a-z]+T|_T)",  # Type variables.
)
nitpick_ignore_regex = [("py:(class|obj)", pattern) for pattern in UNLINKED]
