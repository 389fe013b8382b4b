/* global Painter, centreOf, contains, pathOf */
/* exported Stage */

/** @typedef {{x: number, y: number, zoom: number}} Camera The point of the view at the canvas's corner. */

/** A canvas that shows one view, and can be moved and zoomed. */
class Stage {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Header} header
   * @param {SideHeader} side
   */
  constructor(canvas, header, side) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.painter = new Painter(this.context, header, side);
    /** @type {View | null} */
    this.view = null;
    /** @type {Item[]} */
    this.marked = [];
    /** @type {Camera} */
    this.camera = {x: 0, y: 0, zoom: 1};
    /** A notebook can give the page its size late, so the first camera follows the size until it is moved. */
    this.isAtStart = true;
    this.isPending = false;
    new ResizeObserver(() => (this.isAtStart ? this.goToStart() : this.update())).observe(canvas);
  }

  /** @returns {Rect} */
  visible() {
    const {x, y, zoom} = this.camera;
    return [x, y, this.canvas.clientWidth / zoom, this.canvas.clientHeight / zoom];
  }

  update() {
    if (!this.isPending) {
      this.isPending = true;
      requestAnimationFrame(() => this.paint());
    }
  }

  paint() {
    this.isPending = false;
    // Setting the size also clears it.
    this.canvas.width = Math.round(this.canvas.clientWidth * devicePixelRatio);
    this.canvas.height = Math.round(this.canvas.clientHeight * devicePixelRatio);
    if (this.view) {
      const scale = this.painter.scale = this.camera.zoom * devicePixelRatio;
      this.context.setTransform(scale, 0, 0, scale, Math.round(-this.camera.x * scale), Math.round(-this.camera.y * scale));
      this.painter.paint(this.view, this.visible(), this.marked);
      performance.clearMarks('drawn');
      performance.mark('drawn');
    }
  }

  /** @param {Camera} camera */
  setCamera(camera) {
    this.camera = camera;
    this.isAtStart = false;
    this.update();
  }

  /**
   * @param {[number, number]} point
   * @param {number} zoom
   */
  centreOn([x, y], zoom) {
    this.setCamera({x: x - this.canvas.clientWidth / 2 / zoom, y: y - this.canvas.clientHeight / 2 / zoom, zoom});
  }

  /**
   * @param {number} across In CSS pixels.
   * @param {number} down
   */
  moveBy(across, down) {
    const {x, y, zoom} = this.camera;
    this.setCamera({x: x + across / zoom, y: y + down / zoom, zoom});
  }

  /**
   * @param {number} factor
   * @param {number} across The point of the canvas that stays in place.
   * @param {number} down
   */
  zoomBy(factor, across = this.canvas.clientWidth / 2, down = this.canvas.clientHeight / 2) {
    const [x, y] = this.pointAt(across, down);
    const zoom = Math.min(Math.max(this.camera.zoom * factor, this.fittingZoom() / 2), 8);
    this.setCamera({x: x - across / zoom, y: y - down / zoom, zoom});
  }

  /** @returns {number} */
  fittingZoom() {
    const [, , width, height] = this.view ? this.view.rect : [0, 0, 1, 1];
    return Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height, 1) || 1;
  }

  fit() {
    if (this.view) {
      this.centreOn(centreOf(this.view.rect), this.fittingZoom());
    }
  }

  /** All of a view if that can be read, and otherwise where it begins. */
  goToStart() {
    const smallestReadable = 0.72;
    const view = this.view;
    const entry = view && view.items.find((item) => item.box === view.entry);
    this.fit();
    if (view && entry && this.camera.zoom < smallestReadable) {
      const room = [this.canvas.clientWidth, this.canvas.clientHeight];
      const across = view.flowsDown ? 0 : 1;
      const zoom = Math.min(Math.max(room[across] / view.rect[2 + across], smallestReadable), 1);
      const [x, y] = [0, 1].map((axis) => {
        const excess = view.rect[2 + axis] - room[axis] / zoom;
        const wanted = centreOf(entry.rect)[axis] - room[axis] / zoom / 2;
        return excess < 0 ? excess / 2 : Math.min(Math.max(wanted, 0), excess);
      });
      this.setCamera({x, y, zoom});
    }
    this.isAtStart = true;
  }

  /** @param {Rect} rect */
  reveal(rect) {
    const visible = this.visible();
    const [x, y, width, height] = rect;
    const isReadable = this.camera.zoom >= 0.5;
    if (!isReadable || !contains(visible, x, y) || !contains(visible, x + width, y + height)) {
      this.centreOn(centreOf(rect), isReadable ? this.camera.zoom : 1);
    }
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {[number, number]}
   */
  pointAt(across, down) {
    return [this.camera.x + across / this.camera.zoom, this.camera.y + down / this.camera.zoom];
  }

  /**
   * @param {number} across
   * @param {number} down
   * @returns {{item?: Item, row?: CardRow}}
   */
  hitAt(across, down) {
    const [x, y] = this.pointAt(across, down);
    const reach = 5 / this.camera.zoom;
    this.context.resetTransform();
    this.context.lineWidth = 2 * reach;
    const items = this.view ? this.view.items.filter((item) => item.panel !== undefined) : [];
    const item = items.reverse().find(({kind, rect: [left, top, width, height], shapes}) => {
      if (kind !== 'path') {
        return contains([left, top, width, height], x, y);
      }
      return contains([left - reach, top - reach, width + 2 * reach, height + 2 * reach], x, y) &&
        this.context.isPointInStroke(pathOf(shapes[0][0][1]), x - left, y - top);
    });
    return {item, row: item && item.rows && item.rows.find((row) => contains(row.rect, x, y))};
  }
}
