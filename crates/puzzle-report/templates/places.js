// Finds places for the nodes of a graph that has no coordinates.
/* exported placesFor */

/**
 * The number of edges between each two nodes, whichever way those lead. Nodes with no path count as far apart.
 * @param {Network} network
 */
function hopsIn({ names, edges }) {
  const hops = names.map((_, from) => names.map((__, to) => (from === to ? 0 : Infinity)));
  for (const [from, to] of edges) hops[from][to] = hops[to][from] = 1;
  for (const via of names.keys()) {
    for (const row of hops) for (const to of names.keys()) row[to] = Math.min(row[to], row[via] + hops[via][to]);
  }
  const far = 1 + hops.flat().reduce((most, it) => (it < Infinity ? Math.max(most, it) : most), 0);
  return hops.map((row) => row.map((it) => Math.min(it, far)));
}

/**
 * Stress majorization (Gansner, Koren and North 2004): each node moves in turn to where the others would have it, so that
 * distances on the page come to match those in the graph. The best of a few starts is turned to have `start` on the left.
 * @param {Network} network
 * @param {number} start
 * @returns {Point[]}
 */
function placesFor(network, start) {
  const hops = hopsIn(network);
  /** @param {number} turn Sets the first places apart from those of another start. */
  const attempt = (turn) => {
    const places = hops[start].map((far, node) => /** @type {Point} */ ([far, 2 * Math.sin(turn * (node + 1))]));
    let stress = 0;
    for (let round = 0; round < 120; round++) {
      stress = 0;
      places.forEach(([x, y], node) => {
        let [sumX, sumY, weights] = [0, 0, 0];
        places.forEach(([otherX, otherY], other) => {
          if (other === node) return;
          const [wanted, found] = [hops[node][other], Math.hypot(x - otherX, y - otherY) || 1e-6];
          sumX += (otherX + (wanted * (x - otherX)) / found) / wanted ** 2;
          sumY += (otherY + (wanted * (y - otherY)) / found) / wanted ** 2;
          weights += 1 / wanted ** 2;
          stress += (found / wanted - 1) ** 2;
        });
        if (weights) places[node] = [sumX / weights, sumY / weights];
      });
    }
    return { places, stress };
  };
  const turns = hops.length > 50 ? [2.4, 5.1] : [2.4, 5.1, 1.3, 3.9, 7.7, 0.7, 9.2, 4.4];
  const { places } = turns.map(attempt).reduce((best, it) => (it.stress < best.stress ? it : best));
  const furthest = hops[start].indexOf(Math.max(...hops[start]));
  const angle = Math.atan2(places[furthest][1] - places[start][1], places[furthest][0] - places[start][0]);
  return places.map(([x, y]) => [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)]);
}
