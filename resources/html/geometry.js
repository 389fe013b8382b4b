/* exported centreOf, contains, overlaps, pathOf, neighbourOf */

/**
 * @param {Rect} rect
 * @returns {[number, number]}
 */
function centreOf([x, y, width, height]) {
  return [x + width / 2, y + height / 2];
}

/**
 * @param {Rect} first
 * @param {Rect} second
 * @returns {boolean}
 */
function overlaps([x, y, width, height], [left, top, across, down]) {
  return x <= left + across && left <= x + width && y <= top + down && top <= y + height;
}

/**
 * @param {Rect} rect
 * @param {number} x
 * @param {number} y
 * @returns {boolean}
 */
function contains(rect, x, y) {
  return overlaps(rect, [x, y, 0, 0]);
}

/**
 * @param {number[]} points A start, and three points for each curve.
 * @returns {Path2D}
 */
function pathOf(points) {
  const path = new Path2D();
  path.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 6) {
    path.bezierCurveTo(points[i], points[i + 1], points[i + 2], points[i + 3], points[i + 4], points[i + 5]);
  }
  return path;
}

/**
 * The box that an arrow key leads to: along an edge with the flow, and otherwise within the row.
 * @param {View} view
 * @param {Item} start
 * @param {number} axis 0 for across, and 1 for down.
 * @param {number} sign
 * @returns {Item | undefined}
 */
function neighbourOf(view, start, axis, sign) {
  const boxes = view.items.filter((item) => item.kind === 'box' && !item.isConnector && item !== start);
  const edges = view.items.filter((item) => item.kind === 'path');
  const centre = centreOf(start.rect);
  let candidates;
  if (axis === Number(view.flowsDown) && edges.length > 0 && start.kind === 'box') {
    const ends = sign > 0 ? edges.filter((edge) => edge.from === start.box).map((edge) => edge.to)
      : edges.filter((edge) => edge.to === start.box).map((edge) => edge.from);
    candidates = boxes.filter((box) => ends.includes(box.box));
  } else {
    const [x, y, width, height] = start.rect;
    /** @type {Rect} */
    const line = axis === 0 ? [0, y, view.rect[2], height] : [x, 0, width, view.rect[3]];
    candidates = boxes.filter((box) => overlaps(box.rect, line) && (centreOf(box.rect)[axis] - centre[axis]) * sign > 0);
  }
  /** @type {(box: Item) => number} */
  const distance = (box) => Math.hypot(centreOf(box.rect)[0] - centre[0], centreOf(box.rect)[1] - centre[1]);
  return candidates.sort((first, second) => distance(first) - distance(second))[0];
}
