"""Cuts the letters of plain English out of Alegreya, since most pages need no others. `tokens.css` lists the same."""

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from scripts.bootstrap import TOP

FOLDER = TOP / "static" / "vendor" / "alegreya"
LETTERS = "".join(map(chr, range(0x20, 0x7F))) + "\xa0·¼½¾×–—‘’“”…−"
WEIGHTS = {"normal": (400, 900), "italic": 400}

if __name__ == "__main__":
    for style, weights in WEIGHTS.items():
        font = TTFont(FOLDER / f"alegreya-latin-wght-{style}.woff2", recalcTimestamp=False)
        cutter = subset.Subsetter(subset.Options(layout_features=["kern", "lnum", "tnum"], hinting=False))
        cutter.populate(text=LETTERS)
        cutter.subset(font)
        instantiateVariableFont(font, {"wght": weights}).save(FOLDER / f"alegreya-plain-{style}.woff2")
