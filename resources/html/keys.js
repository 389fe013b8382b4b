/* global byId */
/* exported followKeys */

/** @type {Record<string, [axis: number, sign: number]>} */
const arrows = {ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, -1], ArrowDown: [1, 1]};

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOnGraph({active: side}, event) {
  const arrow = arrows[event.key];
  if (event.altKey) {
    return {ArrowUp: () => side.run(() => side.leave()), ArrowDown: () => side.run(() => side.enter())}[event.key];
  }
  if (arrow && event.shiftKey) {
    const [axis, sign] = arrow;
    return () => side.stage.moveBy(axis === 0 ? 80 * sign : 0, axis === 1 ? 80 * sign : 0);
  }
  if (arrow) {
    return () => side.run(() => side.walk(...arrow));
  }
  return {Enter: () => side.run(() => side.enter()), Home: () => side.stage.goToStart()}[event.key];
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(app, event) {
  const side = app.active;
  const search = () => {
    app.search.field.focus();
    app.search.field.select();
  };
  if (event.ctrlKey || event.metaKey) {
    return event.key === 'f' ? search : undefined;
  }
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || document.querySelector('dialog[open]')) {
    return undefined;
  }
  /** @type {Record<string, () => void>} */
  const actions = {
    '/': search,
    '+': () => byId('zoom-in').click(),
    '=': () => byId('zoom-in').click(),
    '-': () => byId('zoom-out').click(),
    '0': () => side.stage.zoomBy(1 / side.stage.camera.zoom),
    '?': () => byId('help').click(),
    'f': () => byId('fit').click(),
    't': () => byId('theme').click(),
    'p': () => byId('properties').click(),
    'c': () => app.nextColouring(),
    'e': () => side.run(() => side.setLevel(1 - side.view.level)),
    'backspace': () => side.run(() => side.goBack()),
    'escape': () => side.run(() => side.select(side.view.panel, [])),
  };
  const isOnGraph = event.target === document.body || event.target instanceof HTMLCanvasElement;
  return (!event.altKey && actions[event.key.toLowerCase()]) || (isOnGraph ? actionOnGraph(app, event) : undefined);
}

/** @param {App} app */
function followKeys(app) {
  document.onkeydown = (event) => {
    const action = actionFor(app, event);
    if (action) {
      event.preventDefault();
      action();
    }
  };
}
