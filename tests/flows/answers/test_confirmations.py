"""A stored question can be settled by a process that has never seen it asked."""

import subprocess
import sys

from support.package import ROOT

# Prints the writes and the questions that would be unknown if a yes were the first message.
CHECK = """
import importlib, pkgutil
from support import package
package.load()
from accountability_partner import flows
from accountability_partner.core import questions
from accountability_partner.display.notice_text import say
from accountability_partner.flows.answers import confirmations
from accountability_partner.flows.proposals import Proposal

asked = {kind for kind in questions.Notice.__subclasses__() if kind.__module__ == questions.__name__}
print(asked - set(say.registry))

for module in pkgutil.walk_packages(flows.__path__, flows.__name__ + "."):
    importlib.import_module(module.name)
print(set(Proposal.__subclasses__()) - set(confirmations.WRITES))
"""


def test_every_write_is_known_and_worded_after_a_restart():
    done = subprocess.run([sys.executable, "-c", CHECK], cwd=ROOT / "tests", capture_output=True, text=True)
    assert done.stdout == "set()\nset()\n", done.stderr
