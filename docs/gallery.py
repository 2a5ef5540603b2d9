"""Directives that draw pictures while the manual is built, so that none can go stale."""

import doctest
from pathlib import Path

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from tarot import PACK, names, spreads
from tarot.svg import faces, shapes


class Drawing(SphinxDirective):
    def show(self, name, svg, description):
        """Return an image that links to itself at full size."""
        path = Path(self.env.doctreedir, "gallery", f"{name}.svg")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(svg, encoding="utf-8")
        self.env.note_reread()
        # Sphinx takes one leading slash to mean the manual's own folder.
        image = nodes.image(uri=f"/{path.as_posix()}", alt=description)
        return nodes.paragraph("", "", nodes.reference("", "", image, refuri=f"_images/{name}.svg"))


class Example(Drawing):
    """A doctest that leaves a picture in ``svg``, followed by that picture."""

    has_content = True
    required_arguments = 1

    def run(self):
        scope = _run(self.content)
        picture = self.show(self.arguments[0], scope["svg"], scope["reading"].title)
        return [*self.parse_content_to_nodes(), picture]


class Drawn(Drawing):
    """A doctest that leaves a picture in ``picture``, followed by that picture."""

    has_content = True
    required_arguments = 1

    def run(self):
        name = self.arguments[0]
        picture = self.show(name, _run(self.content)["picture"], f"A {name}")
        return [*self.parse_content_to_nodes(), picture]


def _run(content):
    scope = {}
    for example in doctest.DocTestParser().get_examples("\n".join(content)):
        exec(example.source, scope)
    return scope


class Spreads(Drawing):
    """Every built-in spread."""

    def run(self):
        parts = []
        for name in spreads.names():
            reading = spreads.draw(name, seed=name, reversals=True)
            parts.append(nodes.rubric("", "", nodes.literal(text=name)))
            parts.append(self.show(name, spreads.to_svg(reading), reading.title))
        return parts


class Faces(Drawing):
    """The 78 faces in one naming: the majors in two rows, then a row for each suit."""

    required_arguments = 1

    def run(self):
        naming, cards = names.get(self.arguments[0]), list(PACK)
        rows = [cards[:11], cards[11:22], *(cards[n : n + 14] for n in range(22, 78, 14))]
        across, down = shapes.WIDTH + 16, shapes.HEIGHT + 16
        width, height = 14 * across, len(rows) * down
        markup = shapes.box(0, 0, width, height, shapes.TABLE) + "".join(
            shapes.put(
                (x + 7.5 - len(row) / 2) * across,
                (y + 0.5) * down,
                faces.reading_face(card, naming),
            )
            for y, row in enumerate(rows)
            for x, card in enumerate(row)
        )
        svg = shapes.document(shapes.Block(markup, width, height), scale=0.6)
        return [self.show(f"faces-{naming.key}", svg, "The 78 faces")]


def setup(app):
    app.add_directive("drawn", Drawn)
    app.add_directive("pictured", Example)
    app.add_directive("spread-gallery", Spreads)
    app.add_directive("face-gallery", Faces)
    return {"parallel_read_safe": True}
