"""Each catalogue is whole, true to its source, and compiled."""

import runpy

import pytest

from accountability_partner.display import catalogue
from accountability_partner.values import languages
from support.package import ROOT

TOOL = runpy.run_path(str(ROOT / "scripts" / "catalogues.py"))
CODES = [code for code in languages.NAMES if code != languages.ENGLISH]


@pytest.fixture(scope="module", params=CODES)
def made(request):
    return request.param, TOOL["updated"](request.param)


def test_there_is_a_catalogue_for_each_language_and_no_other():
    assert {path.name for path in catalogue.FOLDER.iterdir()} == {
        f"{code}.{kind}" for code in CODES for kind in ("po", "mo")
    }


def test_every_message_is_translated_with_the_same_slots(made):
    assert list(TOOL["faults"](made[1])) == []


def test_the_files_are_not_stale(made):
    code, messages = made
    assert (catalogue.FOLDER / f"{code}.po").read_bytes() == TOOL["as_po"](messages), "run scripts/translate"
    assert (catalogue.FOLDER / f"{code}.mo").read_bytes() == TOOL["as_mo"](messages), "run scripts/translate"


def test_a_missing_translation_and_a_changed_slot_command_or_list_are_faults():
    messages = TOOL["Catalog"](locale="es")
    messages.add("Undone.", "")
    messages.add("Saved {name}", "Guardado {nombre}")
    messages.add(("{count} day", "{count} days"), ("un día", "días"))
    messages.add("Type /promises undo", "Escribe /promesas deshacer")
    messages.add("Mon|Tue", "lun")
    messages.add(("{count} row", "{count} rows"), ("una fila", "{count} filas"))
    assert len(list(TOOL["faults"](messages))) == 5
