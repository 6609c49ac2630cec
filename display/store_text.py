"""Why a file of the plugin's cannot be used, and how to put that right."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple, assert_never

from ..errors import Refused, Unavailable
from . import wording
from .catalogue import _


class File(NamedTuple):
    path: str
    name: str
    newest_backup: str | None  # its name in `backups`


class Fault(Enum):
    BUSY = auto()
    DISK_FULL = auto()
    UNWRITABLE = auto()
    TOO_NEW = auto()
    MISSING = auto()
    EMPTY = auto()
    DAMAGED = auto()
    FOREIGN = auto()


def unavailable(file: File, fault: Fault) -> Unavailable:
    path = file.path
    match fault:
        case Fault.BUSY:
            text = _(
                "The file `{path}` is locked by another program. Close that program and try again.", path=path
            )
        case Fault.DISK_FULL:
            text = _("The file `{path}` is on a full disk. Free some space and try again.", path=path)
        case Fault.UNWRITABLE:
            text = _(
                "The file `{path}` cannot be written: its disk is full, read-only or failing. "
                "Fix that and try again.",
                path=path,
            )
        case Fault.TOO_NEW:
            text = _(
                "The file `{path}` was written by a newer version of this plugin. "
                "I have left it as it is. Update the plugin.",
                path=path,
            )
        case Fault.MISSING:
            text = wording.sentences(
                _("The file `{path}` is missing.", path=path),
                _how_to_restore(file),
                _("To start afresh, move `backups` aside."),
            )
        case Fault.EMPTY:
            text = _left_alone(file, _("The file `{path}` is empty.", path=path))
        case Fault.DAMAGED:
            text = _left_alone(file, _("The file `{path}` is damaged.", path=path))
        case Fault.FOREIGN:
            text = _left_alone(file, _("The file `{path}` is not a file of this plugin.", path=path))
        case _:
            assert_never(fault)
    return Unavailable(text)


def damaged(file: File, where: str) -> Unavailable:
    fault = _("The file `{path}` is damaged: {where}.", path=file.path, where=where)
    return Unavailable(_left_alone(file, fault))


def unreadable_entry(id: int) -> str:
    return _("a stored entry of promise #{id} cannot be read", id=id)


def unreadable_record(kind: type) -> str:
    # Translators: {kind} is a name from the source code, such as "Debt".
    return _("a stored record ({kind}) cannot be read", kind=kind.__name__)


def wrong_contents(file: File, error: Exception) -> Unavailable:
    fault = _("The file `{path}` does not hold what it should ({error}).", path=file.path, error=error)
    return Unavailable(_left_alone(file, fault))


def unusable(path: str, error: OSError) -> Unavailable:
    return Unavailable(
        _(
            "The file `{path}` cannot be used: {error}. Fix that and try again.",
            path=path,
            error=error.strerror,
        )
    )


def backup_not_erased(path: str, error: Exception) -> Refused:
    return Refused(
        # Translators: "it" is a promise that the owner wants forgotten.
        _(
            "I cannot erase it from the backup `{path}` ({error}). Delete that file and try again.",
            path=path,
            error=error,
        )
    )


def _left_alone(file: File, fault: str) -> str:
    # Translators: "it" is a file.
    return wording.sentences(fault, _("I have left it as it is."), _how_to_restore(file))


def _how_to_restore(file: File) -> str:
    if file.newest_backup is None:
        return _(
            "Stop Hermes, move any `{files}` aside, and start afresh or import an export.",
            files=f"{file.name}*",
        )
    return _(
        "Stop Hermes, move any `{files}` aside, and copy `{backup}` to its place.",
        files=f"{file.name}*",
        backup=f"backups/{file.newest_backup}",
    )
