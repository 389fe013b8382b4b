/* exported followPointer */

/**
 * Dragging moves the stage, and the wheel or two fingers zoom it.
 * @param {Stage} stage
 * @param {(hit: {item?: Item, row?: CardRow}, isDouble: boolean) => void} onClick
 */
function followPointer(stage, onClick) {
  const canvas = stage.canvas;
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  let travelled = 0;
  /** @type {View | null} */
  let viewAtFirstClick = null;

  canvas.onpointerdown = (event) => {
    if (event.button === 0) {
      canvas.setPointerCapture(event.pointerId);
      travelled = pressed.size > 0 ? Infinity : 0;
      pressed.set(event.pointerId, event);
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pressed.delete(event.pointerId);
  canvas.onpointermove = (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) {
      canvas.style.cursor = stage.hitAt(event.offsetX, event.offsetY).item ? 'pointer' : 'grab';
      return;
    }
    const [across, down] = [before.clientX - event.clientX, before.clientY - event.clientY];
    travelled += Math.hypot(across, down);
    stage.moveBy(across / pressed.size, down / pressed.size);
    const other = [...pressed.values()].find((pointer) => pointer !== before);
    if (other) {
      /** @type {(pointer: PointerEvent) => number} */
      const span = (pointer) => Math.hypot(pointer.clientX - other.clientX, pointer.clientY - other.clientY) || 1;
      const corner = canvas.getBoundingClientRect();
      stage.zoomBy(span(event) / span(before), (event.clientX + other.clientX) / 2 - corner.x,
        (event.clientY + other.clientY) / 2 - corner.y);
    }
    pressed.set(event.pointerId, event);
  };

  canvas.onclick = (event) => {
    const isDouble = event.detail > 1;
    viewAtFirstClick = isDouble ? viewAtFirstClick : stage.view;
    // The first click of two may already have opened a group.
    if (travelled < 5 && stage.view === viewAtFirstClick) {
      onClick(stage.hitAt(event.offsetX, event.offsetY), isDouble);
    }
  };

  canvas.addEventListener('wheel', (event) => {
    // Within a notebook, the wheel scrolls the notebook until the graph is clicked.
    if (window !== window.parent && !document.hasFocus() && !event.ctrlKey) {
      return;
    }
    event.preventDefault();
    const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 30;
    if (event.shiftKey) {
      stage.moveBy(0, (event.deltaY || event.deltaX) * unit);
    } else {
      stage.moveBy(event.deltaX * unit, 0);
      // A pinch on a touchpad comes as small turns with Ctrl.
      const turn = Math.max(-120, Math.min(event.deltaY * unit * (event.ctrlKey ? 5 : 1), 120));
      stage.zoomBy(Math.exp(-turn / 500), event.offsetX, event.offsetY);
    }
  }, {passive: false});
}
