// The reader's place on a page, kept in its address so that a link, Back and reload all return to it.
/* exported place */

const place = (() => {
  /** A browser refuses to change the address many times a second. */
  const PAUSE = 350;
  const inAddress = () => new URLSearchParams(location.hash.slice(1));
  let [values, isBehind] = [inAddress(), false];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** These characters are safe in an address, and boards are easier to read with them. */
  const address = () => `#${values}`.replace(/%(2C|2F|3A|3F)/g, decodeURIComponent);

  /** @param {Record<string, string | number | null>} changes Null takes a name out. */
  function change(changes) {
    const before = String(values);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) values.delete(name);
      else values.set(name, String(value));
    }
    isBehind ||= String(values) !== before;
  }

  function catchUp() {
    clearTimeout(timer);
    timer = isBehind ? setTimeout(catchUp, PAUSE) : undefined;
    // A page that is shown within another, as in a notebook, may have no address of its own.
    if (isBehind && !["about:", "data:"].includes(location.protocol)) history.replaceState(null, "", address());
    isBehind = false;
  }

  addEventListener("popstate", () => ([values, isBehind] = [inAddress(), false]));
  addEventListener("beforeunload", catchUp);
  return {
    /** @param {string} name */
    get: (name) => values.get(name),

    /** All of it, as the address has it. */
    text: () => String(values),

    /** Changes the place. @param {Record<string, string | number | null>} changes */
    replace(changes) {
      change(changes);
      if (timer === undefined) catchUp();
    },

    /** Goes to a new place, from which Back returns. @param {Record<string, string | number | null>} changes */
    push(changes) {
      catchUp();
      change(changes);
      if (isBehind) history.pushState(null, "", address());
      isBehind = false;
    },
  };
})();
