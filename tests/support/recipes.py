"""The recipes of docs/proof.md."""

import json
import re
from typing import NamedTuple

from support.package import ROOT


class Recipe(NamedTuple):
    basis: str
    terms: dict


_SECTION = (ROOT / "docs" / "proof.md").read_text().partition("\n## Recipes\n")[2]
RECIPES = {
    service: Recipe(basis, json.loads(terms))
    for service, basis, terms in re.findall(
        r"### ([^:\n]+):.*?\n\n([^,]+),.*?```json\n(.*?)```", _SECTION, re.DOTALL
    )
}
