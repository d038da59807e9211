"""SVG drawings, from Inkscape, Illustrator, Figma and the like."""
