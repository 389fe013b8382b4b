/* global byId, element, scrollWithin */
/* exported Search */

/** @typedef {{side: Side, entry: SearchEntry, text: string}} Findable */

/** The search field, and its list of results. */
class Search {
  /** @param {Side[]} sides */
  constructor(sides) {
    this.sides = sides;
    this.field = /** @type {HTMLInputElement} */ (byId('search'));
    /** @type {Promise<Findable[]> | null} */
    this.index = null;
    /** @type {Findable[]} */
    this.results = [];
    this.current = 0;
    this.finding = Promise.resolve();
    this.field.oninput = this.field.onfocus = () => {
      this.finding = this.find();
    };
    this.field.onblur = () => this.setOpen(false);
    this.field.onkeydown = (event) => this.press(event);
    // The field must keep the focus, or the list would close before the click arrives.
    byId('found').onmousedown = (event) => event.preventDefault();
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    byId('found').hidden = !isOpen;
    this.field.setAttribute('aria-expanded', String(isOpen));
  }

  /** @returns {Promise<Findable[]>} */
  async buildIndex() {
    const lists = await Promise.all(this.sides.map(async (side) => (await side.entries.all()).map(
      (entry) => ({side, entry, text: `${entry[0]}\n${entry[1]}`.toLowerCase()}))));
    return lists.flat();
  }

  async find() {
    const mostListed = 200;
    this.index = this.index || this.buildIndex();
    const index = await this.index;
    const query = this.field.value.trim().toLowerCase();
    const words = query.split(/\s+/);
    /** @type {(text: string, word: string) => boolean} */
    const fits = (text, word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word));
    /** @type {(found: Findable) => boolean} */
    const isExact = ({text}) => text.startsWith(`${query}\n`);
    const matches = query ? index.filter((found) => isExact(found) || words.every((word) => fits(found.text, word))) : [];
    this.results = [...matches.filter(isExact), ...matches.filter((found) => !isExact(found))].slice(0, mostListed);

    const count = `${matches.length.toLocaleString('en')} ${matches.length === 1 ? 'result' : 'results'}`;
    const shown = matches.length > mostListed ? `The first ${mostListed} of ${count}` : count;
    byId('count').textContent = matches.length > 0 ? shown : 'Nothing found';
    byId('results').replaceChildren(...this.results.map((found, position) => this.itemOf(found, position)));
    this.setOpen(query !== '' && document.activeElement === this.field);
    this.setCurrent(0);
  }

  /**
   * @param {Findable} found
   * @param {number} position
   * @returns {HTMLElement}
   */
  itemOf({side, entry: [name, detail]}, position) {
    const model = side.label && `${side.label} · `;
    const item = element('li', '', element('div', '', name), element('div', 'faint', model + detail));
    item.id = `result-${position}`;
    item.setAttribute('role', 'option');
    item.onclick = () => this.choose(position);
    return item;
  }

  /** @param {number} position */
  setCurrent(position) {
    this.current = Math.max(0, Math.min(position, this.results.length - 1));
    this.field.setAttribute('aria-activedescendant', `result-${this.current}`);
    [...byId('results').children].forEach((item, index) => {
      item.setAttribute('aria-selected', String(index === this.current));
      if (index === this.current) {
        scrollWithin(byId('results'), item);
      }
    });
  }

  /** @param {number} position */
  choose(position) {
    const found = this.results[position];
    if (found) {
      found.side.bar.navigate(() => found.side.goTo(found.entry[2]));
    }
  }

  /** @param {KeyboardEvent} event */
  async press(event) {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      this.setCurrent(this.current + (event.key === 'ArrowDown' ? 1 : -1));
    } else if (event.key === 'Escape') {
      this.sides[0].stage.canvas.focus({preventScroll: true});
    } else if (event.key === 'Enter') {
      await this.finding;
      this.choose(this.current);
    }
  }
}
