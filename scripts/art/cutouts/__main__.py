"""Turns the SVG drawings here into the distance fields that `client/render/cutouts.py` draws.

python -m scripts.art.cutouts

Each group at the top of a drawing is a cutout, named by its id, with its origin where it is moved to. In it, each
shape is a piece with a dark outline. A piece may be a group instead: its first shape, and then shapes in up to three
more colours that are painted on that one and end at its edge. A shape without a fill is a line with round ends.
Subpaths add up, so there are no holes. A piece's classes are:

- bare: it has no outline
- shaded: its lower left is in shadow, which takes one of the three colours
- soft: it bends, as the tip of a hat does
- riding: it goes where a soft piece would, but keeps its shape, as a bell on that tip does
"""

from client.render.cutouts import PICTURE, TABLE
from scripts.art.cutouts.baking import bake

table, picture = bake()
TABLE.write_text(table)
picture.save(PICTURE)
