import { implement, type Operation } from "@/lib/core/api/operation";
import * as contracts from "./contracts";
import { getCheckout, linkCheckout } from "./link-checkout";
import { deleteMcpServer, listMcpServers, saveMcpServer, testMcpServer } from "./manage-mcp-servers";
import { allowedHosts, saveAllowedHosts } from "@/lib/sources/allowed-hosts";
import { allowAddress, listRefusedAddresses } from "./web/refused-addresses";

export const operations: Operation[] = [
  implement(contracts.getAllowedHosts, async () => ({ hosts: await allowedHosts() })),
  implement(contracts.setAllowedHosts, ({ actor }, { hosts }) => saveAllowedHosts(actor, hosts)),
  implement(contracts.listRefusedAddresses, listRefusedAddresses),
  implement(contracts.allowAddress, allowAddress),
  implement(contracts.listMcpServers, listMcpServers),
  implement(contracts.saveMcpServer, saveMcpServer),
  implement(contracts.deleteMcpServer, deleteMcpServer),
  implement(contracts.testMcpServer, testMcpServer),
  implement(contracts.getCheckout, getCheckout),
  implement(contracts.linkCheckout, linkCheckout),
];
