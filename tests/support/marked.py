"""Stand-in catalogues that show which language each message was worded in."""

import gettext
import re

from accountability_partner.display import catalogue

_MARK = re.compile(r"«(\w\w)»")


class _Marking(gettext.NullTranslations):
    def __init__(self, code):
        super().__init__()
        self._mark = f"«{code}»"

    def gettext(self, message):
        return self._mark + message

    def ngettext(self, one, many, count):
        return self._mark + super().ngettext(one, many, count)

    def pgettext(self, context, message):
        return self._mark + message if context == "button" else message


def mark_languages(monkeypatch):
    """Each sentence and button then begins with its language's code, as in "«es»Saved"."""
    monkeypatch.setattr(catalogue, "_catalogue", _Marking)


def languages_in(*texts):
    return {code for text in texts for code in _MARK.findall(text)}
