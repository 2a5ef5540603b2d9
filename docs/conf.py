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
extensions = ["sphinx.ext.autodoc", "sphinx.ext.doctest", "gallery"]

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True, "undoc-members": True}
python_use_unqualified_type_names = True
maximum_signature_line_length = 100

# Sphinx's own flags would let any message pass for an error's.
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
doctest_path = [str(Path(__file__).parents[1] / "examples" / "high-trump")]

nitpick_ignore = [
    ("py:class", name)
    for name in (
        "Random",
        "collections.abc.Callable",
        "collections.abc.Iterable",
        "collections.abc.Iterator",
        "collections.abc.Mapping",
        "collections.abc.Sequence",
        "datetime.date",
        "os.PathLike",
        "pathlib.Path",
        "random.Random",
    )
]
# The private base of every enum of words, and any variant as a type checker sees it.
nitpick_ignore += [
    ("py:class", "tarot._support.enums.Term"),
    ("py:class", "tarot._engine.typed.TypedVariant"),
]
# A data frame of any library.
nitpick_ignore += [("py:class", "tarot.sheets._Frame")]
# Type variables.
nitpick_ignore_regex = [("py:(class|obj)", r"(tarot\.[\w.]+\.)?(_?[A-Z][a-z]+T|_T)")]
# What the learning extra installs.
nitpick_ignore_regex += [("py:(class|obj)", r"(gymnasium|numpy)\..+|NDArray")]
# What a naming is to a module that may not import names.
nitpick_ignore += [("py:class", "tarot.errors.CardNames")]


def name_the_reading(app, what, name, thing, options, signature, returned):
    """Pictures take a reading's private base class, so that the two do not import each other."""
    return signature and signature.replace("drawn.Laid", "reading.Reading"), returned


def setup(app):
    app.connect("autodoc-process-signature", name_the_reading)
