/* global PanelView, Records, Search, Side, Tables, byId, element, followKeys */
/* exported App */

/** Connects the sides, the toolbar, the panel and, in a comparison, the tables. */
class App {
  /**
   * @param {Header} header
   * @param {Stores} stores
   */
  constructor(header, stores) {
    this.header = header;
    this.stores = stores;
    const template = /** @type {HTMLTemplateElement} */ (byId('side'));
    this.sides = stores.sides.map((sideStores, index) => {
      const root = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
      byId('sides').append(root);
      return new Side(root, header, index, sideStores);
    });
    /** The one that the keys act on. */
    this.active = this.sides[0];
    this.panel = new PanelView(byId('panel'));
    this.search = new Search(this.sides);
    this.colouring = /** @type {HTMLSelectElement} */ (byId('colouring'));
    /** @type {Tables | null} */
    this.tables = null;
    this.theme = 0;
  }

  async start() {
    const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
    this.setTheme(this.header.theme === null ? Number(prefersDark) : this.header.theme);
    this.connectToolbar();
    this.writeNote();
    await Promise.all(this.sides.map((side) => side.show(0)));
    for (const side of this.sides) {
      side.onSelect = () => this.followSelection(side);
      side.stage.canvas.onfocus = () => {
        this.active = side;
      };
    }
    followKeys(this);
    await this.panel.show(this.active, this.active.panel);
    if (this.stores.comparison) {
      await this.compare(await new Records(this.stores.comparison).get(0));
    }
  }

  connectToolbar() {
    const names = new Set(this.sides.flatMap((side) => side.header.colourings));
    this.colouring.append(...[...names].map((name) => new Option(name, name)));
    this.colouring.value = this.active.header.colourings[this.active.header.colouring];
    this.colouring.onchange = () => this.setColouring(this.colouring.value);
    byId('zoom-in').onclick = () => this.sides.forEach((side) => side.stage.zoomBy(1.3));
    byId('zoom-out').onclick = () => this.sides.forEach((side) => side.stage.zoomBy(1 / 1.3));
    byId('fit').onclick = () => this.sides.forEach((side) => side.stage.fit());
    byId('theme').onclick = () => this.setTheme(1 - this.theme);
    byId('properties').onclick = () => {
      byId('panel').hidden = !byId('panel').hidden;
      byId('properties').setAttribute('aria-pressed', String(!byId('panel').hidden));
    };
    const keys = /** @type {HTMLDialogElement} */ (byId('keys'));
    byId('help').onclick = () => keys.showModal();
    byId('close-keys').onclick = () => keys.close();
  }

  writeNote() {
    const kept = this.header.hasStatistics ? 'only their statistics, and tensors' : 'nor their statistics, only tensors';
    byId('note').replaceChildren(`Made with Netloupe. The weights are not in this page, ${kept} of up to 8 numbers.`);
    if (this.header.sides.some((side) => side.learnsAttributes)) {
      byId('note').append(element('span', 'warning', ' The coefficients of a classical model are attributes, and are in it.'));
    }
    for (const {name, shortfall} of this.header.sides.filter((side) => side.shortfall)) {
      byId('note').append(element('span', 'warning', ` ${name} is ${shortfall}.`));
    }
  }

  /** @param {number} theme */
  setTheme(theme) {
    this.theme = theme;
    const {colors, categories} = this.header.themes[theme];
    const style = document.documentElement.style;
    style.colorScheme = theme === 1 ? 'dark' : 'light';
    Object.entries(colors).forEach(([name, color]) => style.setProperty(`--${name}`, color));
    categories.forEach((color, category) => style.setProperty(`--category-${category}`, color));
    for (const {stage} of this.sides) {
      stage.painter.theme = theme;
      stage.update();
    }
  }

  /** @param {string} name */
  setColouring(name) {
    this.colouring.value = name;
    this.sides.forEach((side) => side.setColouring(name));
  }

  nextColouring() {
    const {options, selectedIndex} = this.colouring;
    this.setColouring(options[(selectedIndex + 1) % options.length].value);
  }

  /** @param {Side} side */
  async followSelection(side) {
    this.active = side;
    await this.panel.show(side, side.panel);
    if (!this.tables) {
      return;
    }
    const index = this.sides.indexOf(side);
    const other = this.sides[1 - index];
    this.tables.markPanel(index, side.panel);
    // A layer whose weight was split has several partners, and the row tells which is meant.
    const listed = this.tables.current ? this.tables.current.panels[1 - index] : null;
    const partner = listed === null ? (await side.partners.get(0))[side.panel] : listed;
    if (partner === null) {
      other.select(other.view.panel, []);
    } else {
      await other.goTo(partner, side.view.level);
    }
  }

  /** @param {Comparison} comparison */
  compare(comparison) {
    this.tables = new Tables(comparison, (table) => this.setColouring(table.colouring), (panels, table) => {
      const index = panels[this.sides.indexOf(this.active)] === null ? panels.findIndex((panel) => panel !== null)
        : this.sides.indexOf(this.active);
      const [side, panel] = [this.sides[index], panels[index]];
      if (typeof panel === 'number') {
        side.run(() => side.goTo(panel, table.showsLayers ? 0 : side.view.level));
      }
    });
    this.tables.show(comparison.tables[comparison.first]);
    this.tables.step(1);
  }
}
