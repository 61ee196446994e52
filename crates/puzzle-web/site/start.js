// Loads the page's modules, or says why they cannot run. It uses nothing that an older browser would stumble over.
(function () {
  /** The milliseconds after which the wait is explained. */
  var PATIENCE = 15000;
  /** The smallest WebAssembly module with an instruction on vectors. */
  var WITH_VECTORS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11];
  var retry = /** @type {HTMLElement} */ (document.getElementById("retry"));

  /** @param {string} message @param {boolean} mayPass Whether another try could end otherwise. */
  function tell(message, mayPass) {
    /** @type {HTMLElement} */ (document.getElementById("loading-message")).textContent = message;
    retry.hidden = !mayPass;
  }

  function lack() {
    if (typeof WebAssembly !== "object") return "WebAssembly";
    if (!WebAssembly.validate(new Uint8Array(WITH_VECTORS))) return "WebAssembly's vector instructions (SIMD)";
    return CSS.supports("color", "light-dark(red, red)") ? "" : "the colours that this page uses";
  }

  retry.onclick = function () {
    location.reload();
  };
  if (location.protocol === "file:") return tell("This page must come from a web server, and cannot run from a file.", false);
  if (lack()) return tell("This browser lacks " + lack() + ". Chrome 123, Firefox 120, Safari 17.5 or any later one will do.", false);
  var timer = setTimeout(tell, PATIENCE, "The solver is taking a long time to load. Check your connection.", true);
  import("./main.js").catch(function () {
    clearTimeout(timer);
    tell("The solver could not be loaded. Check your connection.", true);
  });
})();
