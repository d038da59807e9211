"""The wizards as they are drawn, in the arena and in the menus alike: their parts, poses and hats."""
