// Numbers as people like to read them.
/* exported counted */

/** @param {number} value */
const number = (value) => (value === Infinity ? "inf" : value.toLocaleString("en", { maximumFractionDigits: 20 }));

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
