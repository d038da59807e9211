// As in shapes.py.
const int BOX = 0, NGON = 1, ARC = 2, TRIANGLE = 3, GLOW = 4, TEXT = 5;
