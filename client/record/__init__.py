"""The player's record: what they have done in all their matches, and the deeds that it has earned them."""
