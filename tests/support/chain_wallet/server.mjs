// GOAT's wallet tools on stdio. Takes anvil's port on loopback, and an account for which anvil signs.
import { getOnChainTools } from "@goat-sdk/adapter-model-context-protocol";
import { viem } from "@goat-sdk/wallet-viem";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createWalletClient, http } from "viem";
import { anvil } from "viem/chains";

const [port, account] = process.argv.slice(2);
const client = createWalletClient({ account, chain: anvil, transport: http(`http://127.0.0.1:${port}`) });
const { listOfTools, toolHandler } = await getOnChainTools({ wallet: viem(client) });

const server = new Server({ name: "goat", version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listOfTools() }));
server.setRequestHandler(CallToolRequestSchema, ({ params }) => toolHandler(params.name, params.arguments));
await server.connect(new StdioServerTransport());
