// Runs searches away from the page. The first message brings the compiled solver.
import init, { Searches } from "./solver.js";

/** @type {Promise<Searches>} */
let ready;

onmessage = async (/** @type {MessageEvent<{ module?: WebAssembly.Module, kind: SearchKind, request: SearchRequest }>} */ { data }) => {
  if (data.module) ready = init({ module_or_path: data.module }).then(() => new Searches());
  try {
    postMessage({ result: (await ready)[data.kind](JSON.stringify(data.request)) });
  } catch (error) {
    // After a trap, the solver cannot be used again.
    const isBroken = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    postMessage({ isBroken, error: isBroken ? "the solver failed, perhaps for lack of memory" : /** @type {Error} */ (error).message });
  }
};
