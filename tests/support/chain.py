"""A real chain on loopback, with a token on it and GOAT's wallet server to spend that token."""

import json
import shutil
from contextlib import closing, contextmanager
from decimal import Decimal
from http.client import HTTPConnection
from pathlib import Path

from support.package import ROOT
from support.rig import free_port, serving
from support.waiting import wait_for

IS_INSTALLED = (ROOT / ".venv-chain" / "installed").exists() and shutil.which("node") is not None
SEND_TOKEN = "mcp__goat__send_token"
DECIMALS = 18  # of the chain's own coin, and of the token

_MODULES = ROOT / ".venv-chain" / "node_modules"
_TOKEN = _MODULES / "@openzeppelin" / "contracts" / "build" / "contracts" / "ERC20PresetMinterPauser.json"
_SERVER = Path(__file__).with_name("chain_wallet") / "server.mjs"
_MINT, _BALANCE_OF = "0x40c10f19", "0x70a08231"  # the selectors of the token's functions


def _words(*values):
    """Numbers and addresses, as a contract takes them."""
    return "".join(f"{int(each, 16) if isinstance(each, str) else each:064x}" for each in values)


def _short_text(text):
    return _words(len(text)) + text.encode().hex().ljust(64, "0")


def _whole_units(base_units):
    return Decimal(f"{int(base_units, 16)}e-{DECIMALS}")


class Chain:
    """`owner` is the wallet's account, and `usdc` the token's address."""

    def __init__(self, folder, port):
        self._folder, self._port = folder, port
        self._minter, self.owner, *_ = self._ask("eth_accounts")
        name_and_symbol = _words(64, 128) + _short_text("USD Coin") + _short_text("USDC")
        code = json.loads(_TOKEN.read_text())["bytecode"]
        self.usdc = self._transact(data=code + name_and_symbol)["contractAddress"]

    def mint(self, address, usdc):
        self._transact(to=self.usdc, data=_MINT + _words(address, usdc * 10**DECIMALS))

    def usdc_of(self, address):
        call = {"to": self.usdc, "data": _BALANCE_OF + _words(address)}
        return _whole_units(self._ask("eth_call", call, "latest"))

    def coins_of(self, address):
        return _whole_units(self._ask("eth_getBalance", address, "latest"))

    def transactions_of(self, address):
        """How many it has sent, those that reverted or still wait included."""
        return int(self._ask("eth_getTransactionCount", address, "pending"), 16)

    def last_fee(self):
        """In the chain's own coin. Each transaction has a block to itself."""
        (receipt,) = self._ask("eth_getBlockReceipts", "latest")
        return int(receipt["gasUsed"], 16) * _whole_units(receipt["effectiveGasPrice"])

    def wallet_server(self):
        """An entry for Hermes's `mcp_servers`."""
        # Node looks for a script's packages beside it.
        (self._folder / "node_modules").symlink_to(_MODULES)
        script = shutil.copy(_SERVER, self._folder)
        return {"command": shutil.which("node"), "args": [str(script), str(self._port), self.owner]}

    def _transact(self, **fields):
        sent = self._ask("eth_sendTransaction", {"from": self._minter, **fields})
        receipt = wait_for(lambda: self._ask("eth_getTransactionReceipt", sent), "a block")
        assert receipt["status"] == "0x1", receipt
        return receipt

    def _ask(self, method, *params):
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=60)) as connection:
            connection.request("POST", "/", request, {"Content-Type": "application/json"})
            answer = json.load(connection.getresponse())
        assert "error" not in answer, answer
        return answer["result"]


@contextmanager
def running(folder):
    folder.mkdir()
    port = free_port()
    command = [_MODULES / ".bin" / "anvil", "--host", "127.0.0.1", "--port", str(port)]
    with serving(command, port, folder / "log"):
        yield Chain(folder, port)
