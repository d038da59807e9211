"""An SVG file as a tree of plain names, with its style sheets applied."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from maps.importing.draft import Draft, quoted
from maps.importing.sources import Allowance, parse_xml
from shared.base.errors import UserError

MAX_STYLE_CHARS = 200_000

_MAX_MATCHING_WORK = 2_000_000
_COMPOUND = re.compile(r"(\*|[\w-]+)?((?:[.#][\w-]+){0,8})")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_INLINE_RANK = 1000, 0, 0
_OLD_INKSCAPE = re.compile(r"0\.(?:[0-8][0-9]|9[01])(?![0-9])")
_LONG = {"d", "points", "transform"}
_GEOMETRY = _LONG | {"x", "y", "width", "height", "id", "href"}
_MOST_VALUE_CHARS = 300


class _Rule(NamedTuple):
    steps: list[tuple[set[str], bool]]
    """From the element outwards: the tag, classes and id of each, and whether the next must be its very parent."""
    rank: tuple[int, ...]
    declarations: dict[str, str]


class Document:
    """Tags and attributes lose their namespaces, attributes their capitals, and styles become attributes."""

    def __init__(self, content: bytes, draft: Draft) -> None:
        self.root = parse_xml(content, plain_entities=True)
        if _local(self.root.tag) != "svg":
            raise UserError("this is not an SVG drawing")
        version = next((value for key, value in self.root.attrib.items() if re.search(r"inkscape}version$", key)), "")
        self.px_an_inch = 90 if _OLD_INKSCAPE.match(version.strip()) else 96
        """Inkscape took an inch for 90 px until its release 0.92."""
        for element in self.root.iter():
            element.tag = _local(element.tag)
            element.attrib = {_attribute_name(key): value.strip() for key, value in element.attrib.items()}
        self._by_id = {
            element.attrib["id"]: element for element in reversed(list(self.root.iter())) if "id" in element.attrib
        }
        self._work = Allowance(_MAX_MATCHING_WORK, "its styles are too long for so many shapes")
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        for rule in _rules("\n".join("".join(style.itertext()) for style in self.root.iter("style")), draft):
            self._rules[min(rule.steps[0][0], default="*")].append(rule)
        self._apply_styles(self.root, [])

    def referred_to(self, reference: str) -> Element | None:
        """By `#id` or `url(#id)`. Nothing outside the file is ever read."""
        found = re.match(r"""(?:url\(\s*["']?)?#([^"')]+)""", reference)
        return self._by_id.get(found[1].strip()) if found else None

    def _apply_styles(self, element: Element, around: list[set[str]]) -> None:
        marks = {element.tag, f"#{element.get('id', '')}", *(f".{name}" for name in element.get("class", "").split())}
        line = [marks, *around]
        candidates = (rule for mark in ("*", *marks) for rule in self._rules.get(mark, ()))
        ranked = [(rule.rank, rule.declarations) for rule in candidates if self._matches(rule.steps, line)]
        ranked.append((_INLINE_RANK, _declarations(element.get("style", ""))))
        ranked.sort(key=lambda pair: pair[0])
        self._work.spend(sum(len(declarations) for _, declarations in ranked[:-1]))
        for important in False, True:
            for _, declarations in ranked:
                for name, value in declarations.items():
                    if value.endswith("!important") == important:
                        element.set(name, value.removesuffix("!important").strip())
        for name in element.attrib.keys() - _LONG:  # Each clone reads them again.
            element.set(name, element.attrib[name][:_MOST_VALUE_CHARS])
        for child in element:
            self._apply_styles(child, line)

    def _matches(self, steps: list[tuple[set[str], bool]], line: list[set[str]]) -> bool:
        self._work.spend(1)
        (needed, wants_parent), rest = steps[0], steps[1:]
        if not line or not needed <= line[0]:
            return False
        return not rest or any(self._matches(rest, line[up:]) for up in range(1, 2 if wants_parent else len(line)))


def name_of(element: Element) -> str:
    """What its author sees it called. Illustrator writes `_x31_` in an id for a character that one cannot hold."""
    title = next((child.text or "" for child in element[:3] if child.tag == "title"), "").strip()
    written = re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), element.get("id", "")[:200])
    is_automatic = re.fullmatch(r"(svg_?|[a-z]+)?[0-9-]*", written) and element.tag == "g" and title
    return element.get("label") or element.get("data-name") or (title if is_automatic else written)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _attribute_name(name: str) -> str:
    """Affinity keeps the name that its user typed as `serif:id`, where Inkscape has `inkscape:label`."""
    return "label" if name.endswith("serif.com/}id") else _local(name).lower()


def _declarations(text: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in _COMMENT.sub("", text).split(";"))
    found = {name.strip().lower(): value.strip() for name, colon, value in pairs if colon}
    return {name: value for name, value in found.items() if name not in _GEOMETRY}


def _rules(sheet: str, draft: Draft) -> Iterator[_Rule]:
    """Selectors of tags, classes and ids, one within another. At-rules, such as embedded fonts, are passed over."""
    depth, selectors, chars = 0, "", Allowance(MAX_STYLE_CHARS, f"its style rules pass {MAX_STYLE_CHARS:,} characters")
    for order, found in enumerate(re.finditer(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", sheet))):
        text, brace = found.groups()
        chars.spend(1)
        if brace == "{":
            selectors = selectors if depth else text.rpartition(";")[2].strip()
            depth += 1
        elif brace and depth:
            depth -= 1
            if depth == 0 and not selectors.startswith("@"):
                chars.spend(len(selectors) + len(text))
                declarations = _declarations(text)
                for selector in selectors.split(","):
                    if steps := _steps(selector):
                        marks = [mark[0] for needed, _ in steps for mark in needed]
                        yield _Rule(steps, (marks.count("#"), marks.count("."), len(marks), order), declarations)
                    elif ":hover" not in selector:
                        draft.leave_out(f"the style for {quoted(selector.strip())}")


def _steps(selector: str) -> list[tuple[set[str], bool]] | None:
    words = selector.replace(">", " > ").split()
    steps = []
    for before, word in zip(["", *words], words, strict=False):
        if word != ">":
            if len(words) > 16 or (found := _COMPOUND.fullmatch(word)) is None:
                return None
            steps.append(({found[1] or "*", *re.findall(r"[.#][\w-]+", found[2])} - {"*"}, before == ">"))
    return steps[::-1]
