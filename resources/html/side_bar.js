/* global element, linkButton */
/* exported SideBar */

/** What stands around a stage: the way to the view, the switch between levels, and the legend. */
class SideBar {
  /**
   * @param {HTMLElement} root
   * @param {Side} side
   */
  constructor(root, side) {
    this.side = side;
    this.back = /** @type {HTMLButtonElement} */ (root.querySelector('.back'));
    this.trail = /** @type {HTMLElement} */ (root.querySelector('.trail'));
    this.levels = /** @type {HTMLElement} */ (root.querySelector('.levels'));
    this.legend = /** @type {HTMLElement} */ (root.querySelector('.legend'));
    this.back.onclick = () => this.navigate(() => side.goBack());
    this.levels.querySelectorAll('button').forEach((button, level) => {
      button.onclick = () => this.navigate(() => side.setLevel(level));
    });
  }

  /** @param {() => Promise<void>} step */
  navigate(step) {
    this.side.run(step);
    this.side.stage.canvas.focus({preventScroll: true});
  }

  async update() {
    const {view, header, history} = this.side;
    this.back.disabled = history.length === 0;
    this.levels.hidden = header.graphs[view.graph].includes(null);
    this.levels.querySelectorAll('button').forEach((button, level) => {
      button.setAttribute('aria-pressed', String(level === view.level));
    });
    this.trail.replaceChildren(...await this.linksAbove(view), element('strong', '', view.title));
    if (view.notice) {
      this.trail.append(element('span', 'warning', view.notice));
    }
    this.updateLegend();
  }

  /**
   * @param {View} view
   * @returns {Promise<HTMLElement[]>}
   */
  async linksAbove(view) {
    // Other graphs hang from the main one, or else from the first that the page has.
    const tops = this.side.header.graphs.find((levels) => levels.some((top) => top !== null)) || [];
    const isTop = tops.some((top) => top !== null && this.side.header.graphs[view.graph].includes(top));
    const top = [tops[view.level], tops[1 - view.level]].find((id) => id !== null);
    const above = view.parent === null && !isTop ? top : view.parent;
    if (typeof above !== 'number') {
      return [];
    }
    const parent = await this.side.views.get(above);
    const link = linkButton(parent.title, () => this.navigate(() => this.side.show(above)));
    return [...await this.linksAbove(parent), link];
  }

  updateLegend() {
    const legend = this.side.view.legends[this.side.stage.painter.colouring];
    this.legend.hidden = !legend;
    if (legend) {
      this.legend.replaceChildren(element('span', '', legend.title), ...legend.keys.map(({color, text}) => {
        const swatch = element('i', '');
        swatch.style.background = color || '';
        return element('span', 'faint', swatch, text);
      }));
    }
  }
}
