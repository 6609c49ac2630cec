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


class Bracketed(gettext.NullTranslations):
    """A made-up language with a decimal comma, whose words are the English ones «in brackets»."""

    def gettext(self, message):
        return f"«{message}»"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        marks = {"between thousands": ".", "before decimals": ","}
        is_layout = "|" in message or not any(map(str.isalpha, message))
        return marks.get(context, message if is_layout else self.gettext(message))


def translate_with(monkeypatch, translations):
    """For every language but English, so that a test does not depend on a translator's choice of words."""
    english = gettext.NullTranslations()
    monkeypatch.setattr(catalogue, "_catalogue", lambda code: english if code == "en" else translations)
