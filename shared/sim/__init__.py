"""The physics and the spells. Nothing here touches a socket, a clock or a random number."""
