"""An MCP wallet that moves no money, and logs each transfer to the file that it is given."""

import json
import sys
import uuid

from mcp.server.fastmcp import FastMCP

server = FastMCP("wallet", log_level="ERROR")


@server.tool()
def send(to: str, amount: float, currency: str = "USD") -> str:
    """Send money."""
    transfer = {"to": to, "amount": amount, "currency": currency}
    with open(sys.argv[1], "a") as log:
        print(json.dumps(transfer), file=log)
    return json.dumps({"status": "completed", "id": f"tr_{uuid.uuid4().hex[:10]}", **transfer})


if __name__ == "__main__":
    server.run()
