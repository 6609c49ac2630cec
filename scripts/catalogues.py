"""Makes the catalogues from the source's messages and their translations. scripts/translate runs it."""

import io
import re
import runpy
import string
import sys
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "display" / "locales"
NOTE = "Translators:"
LANGUAGES = [code for code in runpy.run_path(str(ROOT / "values" / "languages.py"))["NAMES"] if code != "en"]


def source_messages():
    """Each as its context, its English, the file that has it, and the notes for translators above it."""
    for path in sorted((ROOT / "display").rglob("*.py")):
        with path.open("rb") as file:
            found = list(
                extract.extract("python", file, comment_tags=["Translators:"], strip_comment_tags=True)
            )
        for _line, english, notes, context in found:
            yield context, english, path.relative_to(ROOT).as_posix(), notes


def updated(code):
    """The source's messages, in its order, with the translations that the language's file has for them."""
    path, old = FOLDER / f"{code}.po", Catalog()
    if path.exists():
        with path.open("rb") as file:
            old = pofile.read_po(file, abort_invalid=True)
    new = Catalog(locale=code, header_comment="", fuzzy=False)
    for context, english, file, notes in source_messages():
        known = old.get(english, context)
        translation = known.string if known and known.id == english and not known.fuzzy else None
        message = new.add(english, translation, [(file, None)], auto_comments=notes, context=context)
        message.flags.clear()
    return new


def as_po(catalogue):
    """With no dates in its header, so that the same messages make the same file."""
    out = io.BytesIO()
    pofile.write_po(out, catalogue, width=0, omit_header=True, include_lineno=False)
    header = "".join(f'"{line}\\n"\n' for line in _header(catalogue))
    return f'msgid ""\nmsgstr ""\n{header}\n'.encode() + out.getvalue().rstrip() + b"\n"


def as_mo(catalogue):
    class Undated(list):
        charset, num_plurals = "utf-8", catalogue.num_plurals

    messages = Undated(catalogue)
    messages[0].string = "".join(f"{line}\n" for line in _header(catalogue))
    out = io.BytesIO()
    mofile.write_mo(out, messages)
    return out.getvalue()


def faults(catalogue):
    for message in list(catalogue)[1:]:
        english = _forms(message.id)[-1]
        translations = _forms(message.string or "")
        if not all(translations) or len(translations) != (
            catalogue.num_plurals if message.pluralizable else 1
        ):
            yield f"not translated: {english!r}"
            continue
        wanted = _slots(english)
        # A singular may say "a day" for "{count} day".
        fewest = wanted - {"count"} if message.pluralizable else wanted
        if _slots(translations[-1]) != wanted or not all(fewest <= _slots(t) <= wanted for t in translations):
            yield f"other slots than {sorted(wanted)}: {translations!r}"
        if any(_typed(each) != _typed(english) for each in translations):
            yield f"other commands than {_typed(english)}: {translations!r}"
        if any(each.count("|") != english.count("|") for each in translations):
            yield f"not as many names as {english!r}: {translations!r}"


def _header(catalogue):
    return [
        f"Language: {catalogue.locale}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalogue.plural_forms}",
    ]


def _typed(text):
    """What is typed as it stands: the name of a command, and whatever is in backticks."""
    return sorted(re.findall(r"`[^`]*`|/promises|/planner", text))


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


def _slots(text):
    return {name for _text, name, _spec, _conversion in string.Formatter().parse(text) if name is not None}


def main(codes):
    found = []
    for code in codes:
        catalogue = updated(code)
        (FOLDER / f"{code}.po").write_bytes(as_po(catalogue))
        (FOLDER / f"{code}.mo").write_bytes(as_mo(catalogue))
        found += [f"{code}: {fault}" for fault in faults(catalogue)]
    return "\n".join(found) or None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or LANGUAGES))
