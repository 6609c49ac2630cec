"""The public path of `core.records`, which a supplied store imports."""

from .core.records import *  # noqa: F403
