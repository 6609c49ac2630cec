"""What Hermes's real dashboard serves, and to whom."""

from contextlib import closing

import pytest

from support import dashboard
from support.package import NAME, ROOT
from support.rig import DEV_PYTHON, Rig, copy_of_plugin
from support.tab import Tab
from support.world import PLUGIN


@pytest.mark.hermes
def test_a_wheel_gets_the_tab_by_one_link_and_every_route_needs_the_token(tmp_path, world):
    with closing(Rig(tmp_path / "rig")) as rig:
        source, site = copy_of_plugin(rig.folder / "source"), rig.folder / "site"
        rig.run(DEV_PYTHON, "-m", "build", "--wheel", "--no-isolation", source)
        (wheel,) = (source / "dist").glob("*.whl")
        rig.run(DEV_PYTHON, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
        rig.save_config()
        # As docs/dashboard.md says.
        (folder := rig.home / "plugins" / PLUGIN).mkdir(parents=True)
        (folder / "dashboard").symlink_to(site / NAME / "dashboard")

        with dashboard.serve(rig, PYTHONPATH=str(site)) as address:
            stranger, owner = (dashboard.client(address, with_token=has) for has in (False, True))
            assert owner.get(f"{dashboard.ROUTES}/overview").json()["promises"] == []
            for path, methods in Tab(world).get("/openapi.json")["paths"].items():
                for method in methods:
                    assert stranger.request(method, dashboard.ROUTES + path.format(id=1)).status_code == 401
            for file in (ROOT / "dashboard" / "web").iterdir():
                assert stranger.get(f"/dashboard-plugins/{PLUGIN}/web/{file.name}").text == file.read_text()
