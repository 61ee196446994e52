// What the pictures of a search share: their colours, their canvas, and the zoom.
/* exported colour, surface, zoomed, disc, label, ring */

/** The colour that the legend gives something. @param {string} name */
const colour = (name) => getComputedStyle(document.querySelector(`.legend .${name}`) ?? document.body, "::before").color;

/**
 * A cleared context that measures in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function surface(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `13px ${getComputedStyle(canvas).fontFamily}`;
  pen.lineJoin = "round";
  return { width, height, pen };
}

/**
 * Enlarges one axis of a picture, and keeps a point as near to the middle as the edges allow.
 * @param {number} length The pixels along that axis.
 * @param {number} zoom
 * @param {number} focus
 * @returns {(place: number) => number}
 */
function zoomed(length, zoom, focus) {
  const offset = Math.min(0, Math.max(length - zoom * length, length / 2 - zoom * focus));
  return (place) => offset + zoom * place;
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function disc([x, y], radius) {
  const shape = new Path2D();
  shape.arc(x, y, radius, 0, 2 * Math.PI);
  return shape;
}

/**
 * Writes a text around a point, on a margin of the page's colour so that lines do not cross it.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Point} centre
 * @param {string} ink
 */
function label(pen, text, [x, y], ink) {
  const half = pen.measureText(text).width / 2;
  const { clientWidth: width } = pen.canvas;
  const left = x < 0 || x > width ? x : Math.max(half, Math.min(width - half, x));
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineWidth: 4, fillStyle: ink, strokeStyle: colour("paper") });
  pen.strokeText(text, left, y);
  pen.fillText(text, left, y);
}

/**
 * Marks the selected node.
 * @param {CanvasRenderingContext2D} pen
 * @param {Point} centre
 * @param {number} radius That of the node.
 */
function ring(pen, centre, radius) {
  [pen.strokeStyle, pen.lineWidth] = [colour("selected"), 2];
  pen.stroke(disc(centre, Math.max(3, radius) + 4));
}
