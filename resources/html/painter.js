/* global overlaps, pathOf */
/* exported Painter */

/** Plays back the shapes that the program's own painter drew. */
class Painter {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Header} header
   * @param {SideHeader} side
   */
  constructor(context, header, side) {
    this.context = context;
    this.header = header;
    this.paints = side.paints;
    // The boxes were measured with Inter. A wider font is squeezed to the same widths.
    this.fonts = header.fonts.map((font) => `${font} Inter, Helvetica, Arial, "Liberation Sans", sans-serif`);
    this.theme = 0;
    this.colouring = side.colouring;
    /** Device pixels for each of the view's. */
    this.scale = 1;
  }

  /**
   * @param {View} view
   * @param {Rect} visible
   * @param {Item[]} marked
   */
  paint(view, [x, y, width, height], marked) {
    const markedBoxes = marked.map((item) => item.box).filter((box) => box !== undefined);
    for (const item of view.items) {
      // Notes and arrowheads reach beyond their items.
      if (overlaps(item.rect, [x - 120, y - 12, width + 132, height + 24])) {
        const touches = item.kind === 'path' && markedBoxes.some((box) => box === item.from || box === item.to);
        this.paintItem(item, touches || (item.kind === 'path' && marked.includes(item)));
      }
    }
    for (const item of marked.filter(({box}) => box !== undefined)) {
      this.paintRing(item.rect);
      // The ring would strike through its note.
      this.paintItem(item, false);
    }
  }

  /** @returns {string} */
  accent() {
    return this.header.themes[this.theme].colors.accent;
  }

  /** @param {Rect} rect */
  paintRing([x, y, width, height]) {
    const gap = Math.max(3, 3 / this.scale);
    this.context.beginPath();
    this.context.roundRect(x - gap, y - gap, width + 2 * gap, height + 2 * gap, 5 + gap);
    this.context.lineWidth = Math.max(2, 2 / this.scale);
    this.context.strokeStyle = this.accent();
    this.context.stroke();
  }

  /**
   * @param {Item} item
   * @param {boolean} isEmphasised
   */
  paintItem(item, isEmphasised) {
    const colors = this.paints[item.paints[this.colouring]][this.theme];
    const shapes = item.shapes[this.colouring];
    const [x, y, width, height] = item.rect;
    if (this.scale < 0.15 && item.kind !== 'frame' && item.kind !== 'path') {
      if (item.kind === 'box') {
        this.context.fillStyle = colors[1] || this.accent();
        this.context.fillRect(x, y, Math.max(width, 2 / this.scale), Math.max(height, 1.5 / this.scale));
      }
      return;
    }
    this.context.translate(x, y);
    shapes.forEach((shape, index) => {
      const [fill, stroke] = colors.slice(2 * index, 2 * index + 2);
      if (isEmphasised) {
        this.paintShape(shape, fill && this.accent(), stroke && this.accent(), 1.8);
      } else {
        this.paintShape(shape, fill, stroke, 1);
      }
    });
    this.context.translate(-x, -y);
  }

  /**
   * @param {Shape} shape
   * @param {string | null} fill
   * @param {string | null} stroke
   * @param {number} thickness
   */
  paintShape([kind, points, numbers, text, textWidth], fill, stroke, thickness) {
    const context = this.context;
    context.fillStyle = fill || 'transparent';
    context.strokeStyle = stroke || 'transparent';
    if (kind === 'box') {
      const [width, height, top, bottom, lineWidth, isDashed] = numbers;
      context.beginPath();
      context.roundRect(points[0], points[1], width, height, [top, top, bottom, bottom]);
      context.fill();
      context.lineWidth = lineWidth;
      context.setLineDash(isDashed ? [4, 2] : []);
      context.stroke();
      context.setLineDash([]);
    } else if (kind === 'path') {
      context.lineWidth = thickness * Math.max(numbers[0], 0.6 / this.scale);
      context.setLineDash(numbers[1] ? [4, 2] : []);
      context.stroke(pathOf(points));
      context.setLineDash([]);
    } else if (kind === 'polygon') {
      context.beginPath();
      for (let i = 0; i < points.length; i += 2) {
        context.lineTo(points[i], points[i + 1]);
      }
      context.fill();
    } else if (this.scale >= 0.3) {
      context.textAlign = /** @type {CanvasTextAlign[]} */ (['left', 'center', 'right'])[numbers[0]];
      context.font = this.fonts[numbers[1]];
      context.fillText(text || '', points[0], points[1], textWidth);
    }
  }
}
