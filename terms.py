"""The public path of `core.terms`, which a supplied store imports."""

from .core.terms import *  # noqa: F403
