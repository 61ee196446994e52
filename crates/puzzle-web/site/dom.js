// Small helpers for the page's elements and words.

/**
 * The element with an id, which must be of that kind.
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * Sets a text only if it has changed, so that a screen reader does not say it again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * One of the solver's messages as a sentence.
 * @param {unknown} message An error, or a text.
 */
export function sentence(message) {
  const text = message instanceof Error ? message.message : String(message);
  // The command's flags and the names of its layouts mean nothing here.
  return `${capitalized(text.replace(/^the argument, |; [^;]*--.*| \(the nearest layout.*\)/g, ""))}.`;
}

/**
 * Marks a button as out of use. One that is truly disabled would lose the focus.
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  part(id).ariaDisabled = String(!isEnabled);
}

/**
 * Calls `handle` for each arrow key or space that nothing else needs, while `isWanted`.
 * @param {() => boolean} isWanted
 * @param {(key: string) => void} handle
 */
export function onKeys(isWanted, handle) {
  document.addEventListener("keydown", (event) => {
    const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.matches(event.key === " " ? "button, input" : "input"));
    if (!isWanted() || isTaken || !/^(Arrow| $)/.test(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    handle(event.key);
  });
}
