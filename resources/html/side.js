/* global Records, Stage, SideBar, centreOf, followPointer, neighbourOf, overlaps */
/* exported Side */

/** One model: which of its views is on show, what is selected, and the way back. */
class Side {
  /**
   * @param {HTMLElement} root
   * @param {Header} header
   * @param {number} index
   * @param {SideStores} stores
   */
  constructor(root, header, index, stores) {
    this.header = header.sides[index];
    /** Tells the two models of a comparison apart. */
    this.label = header.sides.length > 1 ? ['first model', 'second model'][index] : '';
    this.views = /** @type {Records<View>} */ (new Records(stores.views));
    this.sketches = /** @type {Records<Look | Shape[]>} */ (new Records(stores.sketches));
    this.panels = /** @type {Records<Panel>} */ (new Records(stores.panels));
    this.tensors = /** @type {Records<TensorSummary>} */ (new Records(stores.tensors));
    this.entries = /** @type {Records<SearchEntry>} */ (new Records(stores.search));
    this.partners = /** @type {Records<(number | null)[]>} */ (new Records(stores.partners || []));
    this.stage = new Stage(/** @type {HTMLCanvasElement} */ (root.querySelector('canvas')), header, this.header);
    this.bar = new SideBar(root, this);
    this.viewId = -1;
    /** The panel on show. With nothing selected, it is the view's own. */
    this.panel = 0;
    /** @type {{viewId: number, panel: number, marked: Item[], camera: Camera}[]} */
    this.history = [];
    /** @type {() => void} */
    this.onSelect = () => undefined;
    /** Steps run one after another, since each may wait for a record. */
    this.steps = Promise.resolve();
    followPointer(this.stage, (hit, isDouble) => this.run(() => this.click(hit, isDouble)));
  }

  /** @returns {View} */
  get view() {
    return /** @type {View} */ (this.stage.view);
  }

  /** @returns {Item | undefined} */
  get selectedBox() {
    return this.stage.marked.find((item) => item.box !== undefined);
  }

  /**
   * Does something that the user asked for, and then tells of the selection.
   * @param {() => Promise<void> | void} step
   */
  run(step) {
    this.steps = this.steps.then(step).then(() => this.onSelect()).catch(console.error);
  }

  /** @param {number} viewId */
  async show(viewId) {
    if (viewId !== this.viewId) {
      if (this.stage.view) {
        this.history.push({viewId: this.viewId, panel: this.panel, marked: this.stage.marked, camera: this.stage.camera});
      }
      await this.load(viewId);
    }
    this.select(this.view.panel, []);
  }

  /** @param {number} viewId */
  async load(viewId) {
    const view = await this.views.get(viewId);
    for (const item of view.items.filter(({shapes}) => !shapes)) {
      const look = /** @type {Look} */ (await this.sketches.get(item.look));
      item.paints = look.paints;
      item.shapes = /** @type {Shape[][]} */ (await Promise.all(look.shapes.map((number) => this.sketches.get(number))));
    }
    this.stage.view = view;
    this.stage.marked = [];
    this.viewId = viewId;
    await this.bar.update();
    this.stage.goToStart();
  }

  /**
   * @param {number} panel
   * @param {Item[]} marked
   */
  select(panel, marked) {
    this.panel = panel;
    this.stage.marked = marked;
    this.stage.update();
  }

  /**
   * @param {number} panel
   * @returns {Item[]} Those of this view that stand for it, boxes first.
   */
  itemsOf(panel) {
    /** @type {(item: Item) => boolean} */
    const hasRow = (item) => (item.rows || []).some((row) => row.panel === panel && !row.isGraph);
    return this.view.items.filter((item) => item.panel === panel || hasRow(item)).reverse();
  }

  /**
   * Selects something wherever it is drawn, at the given level if it can be.
   * @param {number} panel
   * @param {number} level
   */
  async goTo(panel, level = this.view.level) {
    let marked = level === this.view.level ? this.itemsOf(panel) : [];
    if (marked.length === 0) {
      const {homes} = await this.panels.get(panel);
      const home = homes[level] || homes[1 - level];
      if (home) {
        await this.show(home.view);
        marked = this.itemsOf(home.panel);
      }
    }
    this.select(panel, marked);
    if (marked.length > 0) {
      this.stage.reveal(marked[0].rect);
    }
  }

  /**
   * @param {{item?: Item, row?: CardRow}} hit
   * @param {boolean} isDouble
   */
  async click({item, row}, isDouble) {
    if (!item || item.panel === undefined) {
      this.select(this.view.panel, []);
    } else if (row && row.isGraph) {
      await this.goTo(row.panel);
    } else {
      this.select(row ? row.panel : item.panel, item.box === undefined ? this.itemsOf(item.panel) : [item]);
      if (item.isGroup || isDouble) {
        await this.enter();
      }
    }
  }

  async enter() {
    const box = this.selectedBox;
    const graph = box && (box.rows || []).find((row) => row.isGraph);
    if (graph) {
      await this.goTo(graph.panel);
    } else if (box && typeof box.opens === 'number') {
      await this.show(box.opens);
    }
  }

  async leave() {
    const {parent, panel} = this.view;
    const last = this.history[this.history.length - 1];
    if (last && last.viewId === parent) {
      await this.goBack();
    } else {
      await this.show(parent === null ? 0 : parent);
    }
    if (parent !== null) {
      await this.goTo(panel);
    }
  }

  async goBack() {
    const last = this.history.pop();
    if (last) {
      await this.load(last.viewId);
      this.stage.setCamera(last.camera);
      this.select(last.panel, last.marked);
    }
  }

  /** @param {number} level */
  async setLevel(level) {
    const top = this.header.graphs[this.view.graph][level];
    if (top === null || level === this.view.level) {
      return;
    }
    const {homes} = await this.panels.get(this.panel);
    const home = this.stage.marked.length > 0 ? homes[level] : null;
    await (home ? this.goTo(this.panel, level) : this.show(top));
  }

  /**
   * @param {number} axis 0 for across, and 1 for down.
   * @param {number} sign
   */
  walk(axis, sign) {
    const start = this.selectedBox;
    const inSight = this.view.items.filter((item) => item.kind === 'box' && overlaps(item.rect, this.stage.visible()));
    const flow = Number(this.view.flowsDown);
    const first = inSight.sort((one, other) => centreOf(one.rect)[flow] - centreOf(other.rect)[flow])[0];
    const next = start ? neighbourOf(this.view, start, axis, sign) : first;
    if (next && next.panel !== undefined) {
      this.select(next.panel, [next]);
      this.stage.reveal(next.rect);
    }
  }

  /** @param {string} name */
  setColouring(name) {
    this.stage.painter.colouring = Math.max(this.header.colourings.indexOf(name), 0);
    this.stage.update();
    this.bar.updateLegend();
  }
}
