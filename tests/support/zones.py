"""Time zones in which it is now mid-afternoon, so that a test on the real clock never meets noon,
21:00 or midnight. At most hours the Earth has one on only one side of UTC, so these are made to order.
"""

import struct
import tempfile
import zoneinfo
from datetime import UTC, datetime
from pathlib import Path

_folder = tempfile.TemporaryDirectory()
zoneinfo.reset_tzpath([*zoneinfo.TZPATH, _folder.name])


def afternoon(*, east):
    """The zone's name. Another process finds it with PYTHONTZPATH set to `zoneinfo.TZPATH`."""
    hours_east = (15 - datetime.now(UTC).hour) % 24 or 1
    hours = hours_east if east else hours_east - 24
    name = f"East{hours}" if east else f"West{-hours}"
    # RFC 8536, version 1: a header that counts one offset and no transition, then that offset.
    header = struct.pack(">4s16x6l", b"TZif", 0, 0, 0, 0, 1, 4)
    Path(_folder.name, name).write_bytes(header + struct.pack(">lBB4s", hours * 3600, 0, 0, b"TST"))
    return name
