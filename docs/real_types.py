"""Show real types in the reference, in place of type variables and private names."""

import importlib
import re

import attrs
from docutils import nodes
from sphinx import addnodes

# A private name, and the public type that a reader knows it as.
PUBLIC = {
    "BaseReading": "tarot.spreads.Reading",
    "CardNames": "tarot.names.Naming",
    "Term": "enum.Enum",
    "_Frame": "DataFrame",
}


# Sphinx cannot parse a default's repr, and spells out NumPy's alias as a long union.
REWRITES = {
    r"<class '(\w+)'>": r"\1",
    r"<Naming '(\w+)'[^>]*>": r"'\1'",
    r"<factory>|_Nothing\.NOTHING": "...",
    r"~?[\w.]*_Buffer \|.*\| str\]": "ArrayLike",
}


def rewrite(app, what, name, thing, options, signature, returned):
    for old, new in REWRITES.items():
        signature = signature and re.sub(old, new, signature)
    return signature, returned


def substitute(app, page):
    for signature in list(page.findall(addnodes.desc_signature)):
        module = signature.get("module") or ""
        game = importlib.import_module(module) if module.startswith("tarot.games.") else None
        owner, _, member = signature.get("fullname", "").partition(".")
        if game and owner == "Rules" and member in attrs.fields_dict(game.Options):
            signature.parent.parent.remove(signature.parent)  # Options lists them.
            continue
        for link in list(signature.findall(addnodes.pending_xref)):
            name = link["reftarget"].rpartition(".")[2]
            variable = re.fullmatch(r"_?([A-Z][a-z]+)T", name)
            if name in PUBLIC:
                rename(link, PUBLIC[name])
            elif variable and game is None:
                rename(link, f"{variable[1]}T")
            elif variable and hasattr(game, variable[1]):
                rename(link, f"{module}.{variable[1]}")
            elif variable:  # A game that carries nothing over, say.
                drop(link, r"( \| None)")
                link.replace_self(nodes.Text("None"))


def rename(link, target):
    link["reftarget"] = target
    link.children[:] = []
    link += nodes.Text(target.rpartition(".")[2])


def drop(link, pattern):
    """Remove the nodes after *link* whose text is the group of *pattern*."""
    following = link.parent.children[link.parent.index(link) + 1 :]
    if found := re.match(pattern, "".join(node.astext() for node in following)):
        offset = 0
        for node in following:
            if found.start(1) <= offset < found.end(1):
                link.parent.children[:] = [n for n in link.parent.children if n is not node]
            offset += len(node.astext())


def setup(app):
    app.connect("autodoc-process-signature", rewrite)
    app.connect("doctree-read", substitute)
