"""A restore, as docs/storage.md describes it."""

import shutil


def restore(world, copy=None):
    world.app.ledger()._db.close()
    for file in world.data.glob("ledger.db*"):
        file.unlink()
    shutil.copyfile(copy or max(world.data.glob("backups/ledger-2*.db")), world.ledger_file)
    world.restart()
