"""Rebuild the icon sprite from a copy of the lucide-static package: `python -m scripts.gather_icons ICONS_DIR`."""

import re
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent


def main(source: Path) -> None:
    users = [*(TOP / "templates").rglob("*.html"), TOP / "campaign" / "rules" / "menu.py"]
    pages = "".join(path.read_text(encoding="utf-8") for path in users)
    symbols = []
    for name in sorted(set(re.findall(r'(?:icon |icon=)"([a-z0-9-]+)"', pages))):
        drawing = (source / f"{name}.svg").read_text().split("<svg", 1)[1].split(">", 1)[1].split("</svg>")[0]
        symbols.append(f'<symbol id="{name}" viewBox="0 0 24 24">{" ".join(drawing.split())}</symbol>\n')
    sprite = f'<svg xmlns="http://www.w3.org/2000/svg">\n{"".join(symbols)}</svg>\n'
    (TOP / "static" / "vendor" / "lucide" / "icons.svg").write_text(sprite)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
