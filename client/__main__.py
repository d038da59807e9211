"""`python -m client` is `spellbrink`. The launchers run it, since it needs no path that was noted at installation."""

from client.cli import app

if __name__ == "__main__":
    app(prog_name="spellbrink")
