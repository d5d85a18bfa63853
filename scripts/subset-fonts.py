"""Cuts the small fonts that fonts.css names out of Inter. Run it after changing a unicode-range there:

pip install fonttools brotli && python scripts/subset-fonts.py
"""

import re
from pathlib import Path

from fontTools.subset import Options, Subsetter, parse_unicodes
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FOLDER = Path("src/ui/styles/fonts")
FACE = r"'Inter Variable';[^}]*url\('\./(\w+)\.woff2[^;]*;\s*unicode-range:([^;]+);"

for name, characters in re.findall(FACE, (FOLDER / "fonts.css").read_text()):
    whole = f"node_modules/@fontsource-variable/inter/files/inter-{name}-wght-normal.woff2"
    font = TTFont(whole, recalcTimestamp=False)
    options = Options(ignore_missing_unicodes=False, name_IDs=["*"])
    options.layout_features += ["tnum"]
    subsetter = Subsetter(options)
    subsetter.populate(unicodes=parse_unicodes(characters))
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": (400, 700)}).save(FOLDER / f"{name}.woff2")
