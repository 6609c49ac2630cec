"""The public path of `core.errors`, which a supplied store imports."""

from .core.errors import *  # noqa: F403
