"""What people mean by the names that they give to layers, groups, objects and properties."""

import functools
import re
import unicodedata
from collections.abc import Mapping
from enum import Enum, auto

from maps.importing.kinds import WALLS, Kind, kind_named


class Role(Enum):
    """What a name can mean, other than a kind."""

    COLLISION = auto()
    """Where the author's game stops a player, whatever is drawn there."""
    SCENERY = auto()
    """Trees and houses. They are walls only in a file that marks none."""
    DECORATION = auto()
    OVERHEAD = auto()
    """Drawn above the players, so it never stops them."""
    ACTOR = auto()
    """A creature, an item or a trigger of the author's game."""


Meaning = Kind | Role

# Of the words in a name, the one that stands first here decides: "Wall shadows" is decoration, and "Ice wall" a wall.
_WORDS: list[tuple[Meaning, str]] = [
    (Kind.BRITTLE, "brittle breakable destructible destructable destroyable"),
    (
        Role.COLLISION,
        """collision collison colision collide collider collidable colliding solid blocked blocker blocking impassable
        unwalkable unpassable hitbox colisao colisoe colisione kollision kollisionen collisione kolizje коллизия
        коллизии 碰撞""",
    ),
    (Role.OVERHEAD, "overhead over above roof rooftop canopy ceiling treetop sky cloud"),
    (
        Role.DECORATION,
        """decor deco decoration decorative decal detail ornament shadow shading highlight lighting glow torch torche
        overlay effect fx flower painting banner sketch note label text guide grid reference annotation legend""",
    ),
    (
        Role.ACTOR,
        """enemy enemie zombie monster mob npc bos item coin loot health ammo weapon powerup chest key door exit portal
        warp teleport trigger event sign checkpoint camera""",
    ),
    (Kind.SPAWN, "spawn spawner spawnpoint respawn spawning playerspawn playerstart startpoint"),
    (Kind.WALL, "wall block barrier mur muro pared parede wand wande mauer sciany стена стены 墙 墙壁 壁"),
    (Kind.OBSTACLE, "obstacle obstaculo"),
    (Kind.FLOOR, "bridge walkable"),
    (Kind.LAVA, "lava magma water sea ocean lake river pond acid hazard spike agua eau wasser вода 水"),
    (Kind.ICE, "ice icy frozen slippery"),
    (Kind.VOID, "void pit chasm abys"),
    (Role.SCENERY, "tree forest rock boulder cliff mountain hedge fence border boundary"),
    (Role.SCENERY, "building house structure pillar furniture"),
    (Kind.FLOOR, "floor flooring ground terrain gras sand dirt road land island suelo piso chao boden пол земля 地面"),
]
_RANKED = {word: (rank, meant) for rank, (meant, words) in enumerate(_WORDS) for word in words.split()}

# These mean a spawn only with nothing else beside them: "Player start" is one, and "Below player" is not.
_STARTS = {"player", "start", "starting", "hero"}
_WITH_STARTS = _STARTS | {"point", "position", "po", "location", "info", "layer", "one", "two", "red", "blue"}
_DENIALS = {"no", "non", "not", "without"}
_OPEN = {"walkable", "passable", "walk", "traversable"}
_PROPERTY_FILLER = {"is", "has", "can", "ge", "tile"}
_FALSE = {"false", "0", "0.0", "no", "none", "off"}
_CLASS_PROPERTIES = "type", "kind", "class", "name", "terrain", "material"


def words_of(name: str) -> list[str]:
    """In lower case, with no accents, numbers or plurals: "PlayerSpawns_2" gives "player" and "spawn"."""
    bare = "".join(char for char in unicodedata.normalize("NFKD", name[:80]) if not unicodedata.combining(char))
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", bare).casefold())
    return [word.removesuffix("s") if len(word) > 2 and word != "has" else word for word in words]


def numbered_kind(name: str) -> Kind | None:
    """A kind's own word, with at most a number, as programs add to a copy: "Walls 2", "wall_3"."""
    return kind_named(name) or kind_named("".join(words_of(name)))


@functools.lru_cache(4096)
def meaning(name: str) -> Meaning | None:
    if kind := numbered_kind(name):
        return kind
    words = words_of(name)
    found = min((_RANKED[word] for word in words if word in _RANKED), key=lambda pair: pair[0], default=None)
    if _DENIALS.intersection(words):
        if _OPEN.intersection(words):
            return Role.COLLISION
        return Role.DECORATION if found and found[1] in (Role.COLLISION, *WALLS) else None
    if found:
        return found[1]
    return Kind.SPAWN if _STARTS.intersection(words) and _WITH_STARTS.issuperset(words) else None


def is_creature_or_item(name: str) -> bool:
    """An "event" may well be where a player starts. An "enemy" is not."""
    return meaning(name[:80]) is Role.ACTOR and not {"event", "trigger"}.issuperset(words_of(name))


def collides(properties: Mapping[str, object]) -> bool | None:
    """What properties such as `collides` or `walkable` say, if there are any."""
    said = []
    for name, value in properties.items():
        word = _property_word(name)
        if word in _OPEN:
            said.append(not _is_true(value))
        elif meaning(word) in (Role.COLLISION, *WALLS):
            said.append(_is_true(value))
    return any(said) if said else None


def class_in(properties: Mapping[str, object]) -> str:
    """Some games keep an object's class in a property, such as `name = "Solid"`."""
    return next((value[:80] for name in _CLASS_PROPERTIES if isinstance(value := properties.get(name), str)), "")


def meant_by(properties: Mapping[str, object]) -> Meaning | None:
    """What a property such as `water = true` or `type = "wall"` says."""
    for name, value in properties.items():
        if name in _CLASS_PROPERTIES and isinstance(value, str) and (meant := meaning(value[:80])):
            return meant
        meant = meaning(_property_word(name))
        if meant in (Kind.BRITTLE, Kind.LAVA, Kind.ICE, Kind.SPAWN) and _is_true(value):
            return meant
    return None


@functools.lru_cache(4096)
def _property_word(name: str) -> str:
    """The one word that matters in "is_solid" or "issolid". A name such as "wall_height" has none."""
    words = [word for word in words_of(name) if word not in _PROPERTY_FILLER]
    return re.sub(r"^(is|can|has)(?=...)", "", words[0]) if len(words) == 1 else ""


def _is_true(value: object) -> bool:
    """An old Tiled had only text properties, and an empty one served as a flag."""
    return str(value)[:10].strip().lower() not in _FALSE
