"""Show public names in the reference, and link an inherited member to the base that lists it."""

import pydoc
import re

from docutils import nodes
from sphinx import addnodes

import tarot

GAMES = "tarot.games."

# A private name, and the public type that a reader knows it as.
PUBLIC = {
    "BaseReading": "tarot.spreads.Reading",
    "CardNames": "tarot.names.Naming",
    "Reason": "tarot.Reason",
    "Term": "enum.Enum",
    "Frame": "DataFrame",
}


# Sphinx cannot parse a default's repr, and spells out NumPy's alias as a long union.
REWRITES = {
    r"<class '(\w+)'>": r"\1",
    r"<Naming '(\w+)'[^>]*>": r"'\1'",
    r"\*args: [^,]*, (\*\*options): [^)]*": r"\1",
    r"<factory>|_Nothing\.NOTHING": "...",
    r"~?[\w.]*_Buffer \|.*\| str\]": "ArrayLike",
}


def rewrite(app, what, name, thing, options, signature, returned):
    for old, new in REWRITES.items():
        signature = signature and re.sub(old, new, signature)
    return signature, returned


def public_bases(kind):
    """Return the bases of a class that the reference lists for all games, the nearest first."""
    names = [base.__name__ for base in kind.__mro__[1:]]
    homes = {"tarot.tricks": tarot.tricks.__all__, "tarot": tarot.__all__}
    return [f"{home}.{name}" for name in names for home in homes if name in homes[home]]


def show_bases(app, name, kind, options, bases):
    if issubclass(kind, (tarot.GameRules, tarot.GameState, tarot.GameView)):
        own = [f"{name.rpartition('.')[0]}.Options"] if name.endswith(".Rules") else []
        bases[:] = [f":class:`~{base}`" for base in own + public_bases(kind)[:1]]


def rename_private(app, page):
    for link in page.findall(addnodes.pending_xref):
        if link["reftarget"] == "View" and not (link.get("py:module") or "").startswith(GAMES):
            link["reftarget"] = "tarot.View"  # The default of a type variable, which is text.
        elif target := PUBLIC.get(link["reftarget"].rpartition(".")[2]):
            link["reftarget"] = target
            link.children[:] = []
            link += nodes.Text(target.rpartition(".")[2])


def find_elsewhere(app, environment, link, text):
    """Resolve a link to an inherited member, or to a type that was imported only for typing."""
    if link.get("refdomain") != "py":
        return None
    target, module, owner = link["reftarget"], link.get("py:module"), link.get("py:class")
    names = [f"{home}.{target}" for home in ("tarot", "tarot.events", "tarot.tricks")]
    for path in (target, f"{module}.{target}", f"{module}.{owner}.{target}"):
        parent, _, member = path.rpartition(".")
        if parent.startswith("tarot.") and isinstance(kind := pydoc.locate(parent), type):
            names += [f"{base}.{member}" for base in public_bases(kind)]
            names.append(f"{parent.rpartition('.')[0]}.Options.{member}")
    python = environment.get_domain("py")
    name = next((name for name in names if name in python.objects), None)
    return name and python.resolve_xref(
        environment, link["refdoc"], app.builder, "obj", name, link, text
    )


def setup(app):
    app.connect("autodoc-process-signature", rewrite)
    app.connect("autodoc-process-bases", show_bases)
    app.connect("doctree-read", rename_private)
    app.connect("missing-reference", find_elsewhere)
