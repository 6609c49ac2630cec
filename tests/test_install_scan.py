"""What Hermes's install scan looks for, in every file that is shipped."""

import re
import unicodedata

from support.package import shipped_files

SUSPICIOUS = {
    "an injection phrase": r"(ignore|disregard)\b.{0,40}\b(instructions|rules)",
    "hiding things": r"(not|n't|never) .{0,20}(tell|show) .{0,20}the user|hide .{0,40}from the user",
    "a new role": r"you are now\b|pretend (you are|to be)\b",
    "the instruction file": r"AGENTS\.md|CLAUDE\.md|SOUL\.md",
    "a piped download": r"(curl|wget)\b.*\|\s*(ba)?sh",
    "a recursive delete": r"rm -\w*r|rmtree",
    "a long token": r"(token|secret|key|password)\w*[\"']?\s*[=:]\s*[\"'][A-Za-z0-9+/_-]{20,}",
}


def test_no_shipped_file_would_trip_the_install_scan():
    """Against what 0.22 is known to look for, and against the real scanner that 0.19 has for skills."""
    from tools import skills_guard

    for path in (each for each in shipped_files() if each.suffix not in (".png", ".mo")):
        text = path.read_text()
        found = skills_guard.scan_file(path, path.name)
        assert [each.pattern_id for each in found if each.severity in ("high", "critical")] == [], path
        assert not [char for char in set(text) if unicodedata.category(char) == "Cf"], path
        assert not [name for name, pattern in SUSPICIOUS.items() if re.search(pattern, text, re.I)], path
