/* global byId, element, linkButton, scrollWithin */
/* exported Tables */

/**
 * @param {Figure} figure
 * @returns {number}
 */
function numberOf(figure) {
  return typeof figure === 'number' ? figure : Number(figure.replace('inf', 'Infinity'));
}

/** The lists of what differs between two models. */
class Tables {
  /**
   * @param {Comparison} comparison
   * @param {(table: Table) => void} onTable
   * @param {(panels: (number | null)[], table: Table) => void} onRow
   */
  constructor(comparison, onTable, onRow) {
    this.tables = comparison.tables;
    this.table = this.tables[0];
    this.onTable = onTable;
    this.onRow = onRow;
    /** @type {TableRow[]} As they are sorted. */
    this.rows = [];
    /** @type {TableRow | undefined} */
    this.current = undefined;
    this.listed = 0;
    this.sorting = {column: -1, sign: 1};

    this.tabs = this.tables.map((table) => {
      const tab = element('button', '', `${table.title} `, element('span', 'faint', table.rows.length.toLocaleString('en')));
      tab.setAttribute('role', 'tab');
      tab.onclick = () => this.show(table);
      return tab;
    });
    this.notes = comparison.notes;
    byId('tabs').append(...this.tabs, element('span', comparison.isComplete ? 'faint' : 'warning', comparison.summary));
    byId('comparison').hidden = false;
    document.getElementsByTagName('main')[0].className = 'comparing';
    byId('rows').onkeydown = (event) => {
      if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
        event.preventDefault();
        event.stopPropagation();
        this.step(event.key === 'ArrowDown' ? 1 : -1);
      }
    };
  }

  /** @param {Table} table */
  show(table) {
    this.table = table;
    this.rows = table.rows;
    this.current = undefined;
    this.listed = 500;
    this.sorting = {column: -1, sign: 1};
    this.tabs.forEach((tab, index) => tab.setAttribute('aria-selected', String(this.tables[index] === table)));
    byId('summary').textContent = (table.summary.length > 0 ? table.summary : this.notes).join(' · ');
    this.list();
    this.plot();
    byId('rows').scrollTop = 0;
    this.onTable(table);
  }

  list() {
    const isNumeric = this.table.columns.map((_, column) => this.rows.some((row) => row.cells[column][1] !== null));
    const heads = this.table.columns.map((title, column) => {
      const arrow = this.sorting.sign > 0 ? ' ↑' : ' ↓';
      const button = element('button', '', title + (column === this.sorting.column ? arrow : ''));
      button.onclick = () => this.sortBy(column);
      return element('th', isNumeric[column] ? 'number' : '', button);
    });
    const lines = this.rows.slice(0, this.listed).map((row) => {
      const cells = row.cells.map(([text], column) => element('td', isNumeric[column] ? 'number' : '', text));
      cells.forEach((cell) => cell.setAttribute('title', cell.textContent || ''));
      const line = element('tr', '', ...cells);
      line.onclick = () => this.choose(row);
      return line;
    });
    byId('rows').replaceChildren(
      element('table', '', element('thead', '', element('tr', '', ...heads)), element('tbody', '', ...lines)));
    if (this.rows.length > this.listed) {
      byId('rows').append(linkButton(`${(this.rows.length - this.listed).toLocaleString('en')} more`, () => {
        this.listed *= 4;
        this.list();
      }));
    }
    this.mark(this.current);
  }

  /** @param {number} column */
  sortBy(column) {
    const sign = column === this.sorting.column ? -this.sorting.sign : 1;
    this.sorting = {column, sign};
    this.rows = [...this.table.rows].sort((one, other) => {
      const [[text, figure], [otherText, otherFigure]] = [one.cells[column], other.cells[column]];
      if (figure !== null && otherFigure !== null) {
        return sign * (numberOf(figure) - numberOf(otherFigure) || 0);
      }
      // Rows without a figure come last either way.
      const lacking = Number(figure === null) - Number(otherFigure === null);
      return lacking || sign * text.localeCompare(otherText, 'en', {numeric: true});
    });
    this.list();
  }

  plot() {
    const {title, points} = this.table.plot;
    const finite = points.filter((point) => Number.isFinite(numberOf(point.value)))
      .sort((one, other) => numberOf(one.value) - numberOf(other.value));
    byId('plot').hidden = finite.length === 0;
    if (finite.length === 0) {
      return;
    }
    const [least, most] = [finite[0], finite[finite.length - 1]];
    const range = numberOf(most.value) - numberOf(least.value) || 1;
    const bars = points.map((point) => {
      const share = (numberOf(point.value) - numberOf(least.value)) / range;
      const bar = element('div', Number.isFinite(share) ? '' : 'endless');
      bar.style.height = `${Math.max(2, Math.min(8 + 88 * share || 0, 100))}%`;
      bar.title = `${point.name}: ${point.text}`;
      bar.onclick = () => this.onRow(point.panels, this.table);
      return bar;
    });
    byId('plot').replaceChildren(element('figcaption', 'faint', `${title}, from ${least.text} to ${most.text}`),
      element('div', 'bars', ...bars));
  }

  /** @param {TableRow | undefined} row */
  mark(row) {
    this.current = row;
    byId('rows').querySelectorAll('tbody tr').forEach((line, index) => {
      line.setAttribute('aria-selected', String(this.rows[index] === row));
      if (this.rows[index] === row) {
        scrollWithin(byId('rows'), line, line.clientHeight);
      }
    });
  }

  /**
   * @param {number} side
   * @param {number} panel
   */
  markPanel(side, panel) {
    if (!this.current || this.current.panels[side] !== panel) {
      this.mark(this.rows.find((row) => row.panels[side] === panel));
    }
  }

  /** @param {TableRow} row */
  choose(row) {
    this.mark(row);
    this.onRow(row.panels, this.table);
  }

  /** @param {number} rows */
  step(rows) {
    const next = this.rows[this.current ? this.rows.indexOf(this.current) + rows : 0];
    if (next) {
      this.choose(next);
    }
  }
}
