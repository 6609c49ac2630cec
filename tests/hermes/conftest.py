import zlib

import pytest

from support import zones
from support.rig import IS_022, Rig


@pytest.fixture
def rig(tmp_path, request):
    """Each test runs east of UTC on one version of Hermes, and west of it on the other."""
    is_even = zlib.crc32(request.node.name.encode()) % 2 == 0
    rig = Rig(tmp_path, zones.afternoon(east=is_even != IS_022))
    yield rig
    rig.close()
