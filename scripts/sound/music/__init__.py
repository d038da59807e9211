"""The pieces, by the path of their file. A playlist is a folder, played in the order of its names."""

from scripts.sound.music import brink, cinders, drafting_table, last_tile, moss_and_runes

PIECES = {
    "menu/brink": brink.compose,
    "battle/cinders": cinders.compose,
    "battle/last_tile": last_tile.compose,
    "editor/drafting_table": drafting_table.compose,
    "editor/moss_and_runes": moss_and_runes.compose,
}
