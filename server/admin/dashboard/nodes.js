// @ts-check
import { pair, part, swatch } from "./dom.js";
import { some, time } from "./format.js";
import { nodeColour } from "./paint.js";

/**
 * @typedef {{node: number, address: string, players: number, regions: number, load: number, draining?: boolean}} NodeReport
 * @typedef {{node: number, nodes: NodeReport[], crossings_total: number, crossing_p99_ms: number}} Cluster
 */

/** Lists a cluster's nodes, in the colours that the map gives their regions. @param {Cluster | undefined} cluster */
export function showNodes(cluster) {
  part("cluster").hidden = !cluster;
  if (!cluster) return;
  part("nodes-note").textContent = cluster.crossings_total ? `99% of crossings within ${time(cluster.crossing_p99_ms)}` : "";
  part("nodes").replaceChildren(...cluster.nodes.map(({ node, address, players, regions, load, draining }) => {
    const state = draining ? "stopping" : `${some(players, "player")}, ${some(regions, "region")}, ${Math.round(100 * load)}% load`;
    const row = pair(state, swatch(nodeColour(`node ${node}`)), `Node ${node}${node === cluster.node ? " (this)" : ""}`);
    row.title = address;
    return row;
  }));
}
