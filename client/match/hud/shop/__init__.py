"""The shop: a grid of spells, the charms on offer, a pane of detail with a demo, and the standings."""
