"""The tools' schemas as their models give them, by the file that ships them."""

import importlib

from accountability_partner import tools
from accountability_partner.handlers import companions
from support.package import NAME, ROOT


def generated():
    files = {ROOT / "tools.json": [each.schema() for each in tools.TOOLS]}
    for manifest in companions.find():
        companion = importlib.import_module(f"{NAME}.companions.{manifest.name}").load(None)
        if hasattr(companion, "schemas"):
            files[companions.FOLDER / f"{manifest.name}.tools.json"] = companion.schemas()
    return files
