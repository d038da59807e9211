"""The match on screen: controls, camera, the scene and the HUD."""
