/* global element */
/* exported tensorView */

/**
 * @param {number} number
 * @returns {string}
 */
function roughly(number) {
  return String(Number(number.toPrecision(4)));
}

/**
 * @param {TensorSummary} summary
 * @returns {HTMLElement[]}
 */
function histogramOf({counts, lowest, highest}) {
  const tallest = Math.log1p(Math.max(...counts));
  /** @type {(bin: number) => string} */
  const boundOf = (bin) => roughly(lowest * (1 - bin / counts.length) + highest * (bin / counts.length));
  const bars = element('div', 'bars', ...counts.map((count, bin) => {
    const bar = element('div', '');
    bar.style.height = `${100 * Math.log1p(count) / tallest}%`;
    bar.title = `${count.toLocaleString('en')} from ${boundOf(bin)} to ${boundOf(bin + 1)}`;
    return bar;
  }));
  bars.setAttribute('role', 'img');
  bars.setAttribute('aria-label', 'Histogram');
  const ends = [roughly(lowest), 'log count', roughly(highest)].map((text) => element('span', '', text));
  return [bars, element('div', 'ends faint', ...ends)];
}

/**
 * @param {TensorSummary} summary
 * @returns {HTMLElement}
 */
function tensorView(summary) {
  const figures = summary.figures.map(([label, text]) => element('span', '', element('span', 'faint', `${label} `), text));
  return element('div', 'tensor',
    element('p', 'warning', summary.problem),
    element('p', 'faint', summary.formula),
    ...summary.counts.length > 0 ? histogramOf(summary) : [],
    element('div', 'figures', ...figures));
}
