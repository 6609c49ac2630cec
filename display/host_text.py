"""What Hermes would not do for the plugin. Every `hermes` command imports this, so it imports little."""

from __future__ import annotations

from ..errors import Refused
from .catalogue import _


def config_not_written(setting: str, error: Exception) -> Refused:
    return Refused(
        _(
            "Hermes's config cannot be written ({error}), so {setting} is unchanged.",
            error=error,
            setting=setting,
        )
    )


def config_is_managed() -> str:
    # Translators: why Hermes's config cannot be written. A package manager or an administrator owns it.
    return _("it is managed")


def no_scheduler() -> Refused:
    return Refused(_("This Hermes has no scheduler that I can use. Update the plugin."))


def companion_failed(companion: str) -> str:
    # Translators: a companion is an optional part of the plugin, such as "planner".
    return _("The companion {companion} did not load. The details are in Hermes's log.", companion=companion)
