"""In place of arcade's own hook, which misplaces VERSION, and brings art and FFmpeg that the game never uses."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

hiddenimports = collect_submodules("arcade.gl.backends.opengl")
datas = collect_data_files("arcade", includes=["VERSION", "resources/system/shaders", "resources/system/*.txt"])
