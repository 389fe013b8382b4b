/* global element, linkButton, tensorView */
/* exported PanelView */

/** The properties of whatever is selected. */
class PanelView {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.requests = 0;
  }

  /**
   * @param {Side} side
   * @param {number} id
   * @param {boolean} keepsPosition
   */
  async show(side, id, keepsPosition = false) {
    const request = ++this.requests;
    const panel = await side.panels.get(id);
    const sections = await Promise.all(panel.sections.map(async ({heading, rows}) => {
      const hasShortLabels = rows.every(([label]) => !label || this.textOf(side, label).textContent.length <= 6);
      return element('section', hasShortLabels ? 'short-labels' : '', ...heading ? [element('h2', '', heading)] : [],
        ...await Promise.all(rows.map((row) => this.rowOf(side, row))));
    }));
    if (request === this.requests) {
      const position = keepsPosition ? this.root.scrollTop : 0;
      const owner = element('p', 'faint', side.label && `In the ${side.label}, ${side.header.name}`);
      this.root.replaceChildren(owner, element('h1', '', this.textOf(side, panel.title)), this.textOf(side, panel.subtitle),
        ...this.openerOf(side), ...sections);
      this.root.scrollTop = position;
    }
  }

  /**
   * @param {Side} side
   * @returns {HTMLElement[]}
   */
  openerOf(side) {
    const box = side.selectedBox;
    if (!box || box.opens === undefined || box.panel !== side.panel) {
      return [];
    }
    if (box.opens === 'left out') {
      return [element('p', 'open warning', 'Its inside did not fit into this page.')];
    }
    const button = element('button', 'open', box.isGroup ? 'Open' : 'Show its operators');
    button.onclick = () => side.bar.navigate(() => side.enter());
    return [button];
  }

  /**
   * @param {Side} side
   * @param {PanelRow} row
   * @returns {Promise<HTMLElement>}
   */
  async rowOf(side, [label, content, indent]) {
    const cells = [...label ? [this.textOf(side, label)] : [], this.textOf(side, content)];
    // A long name reads better on a line of its own than broken in a narrow column.
    if (!label || /\S{20}/.test(cells[0].textContent)) {
      cells.forEach((cell) => cell.classList.add('wide'));
    }
    cells[0].style.paddingLeft = `${12 * Math.min(indent, 5)}px`;
    const row = element('div', 'row', ...cells);
    for (const span of content) {
      if (typeof span !== 'string' && span.tensor !== undefined) {
        row.append(tensorView(await side.tensors.get(span.tensor)));
      }
    }
    return row;
  }

  /**
   * @param {Side} side
   * @param {Span[]} spans
   * @returns {HTMLElement & {textContent: string}}
   */
  textOf(side, spans) {
    const text = element('div', '', ...spans.map((span) => this.spanOf(side, span)));
    return /** @type {HTMLElement & {textContent: string}} */ (text);
  }

  /**
   * @param {Side} side
   * @param {Span} span
   * @returns {Node | string}
   */
  spanOf(side, span) {
    if (typeof span === 'string') {
      return span;
    }
    const {text, panel, unfolds, address} = span;
    if (span.tensor !== undefined) {
      return '';
    }
    if (panel !== undefined) {
      return linkButton(text, () => side.bar.navigate(() => side.goTo(panel)));
    }
    if (unfolds !== undefined) {
      return linkButton(text, () => this.show(side, unfolds, true));
    }
    if (address !== undefined) {
      return Object.assign(element('a', '', text), {href: address, target: '_blank', rel: 'noreferrer'});
    }
    const made = element('span', span.tone || '', text);
    made.style.color = span.category === undefined ? '' : `var(--category-${span.category})`;
    return made;
  }
}
