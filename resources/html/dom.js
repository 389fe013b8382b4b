/* exported byId, element, linkButton, scrollWithin */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Strings become text nodes, so that nothing of a model is ever read as markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * An anchor, which unlike a button wraps within a line of text.
 * @param {string} text
 * @param {() => void} follow
 * @returns {HTMLElement}
 */
function linkButton(text, follow) {
  const link = element('a', '', text);
  link.tabIndex = 0;
  link.setAttribute('role', 'link');
  link.onclick = follow;
  link.onkeydown = (event) => {
    if (event.key === 'Enter') {
      event.stopPropagation();
      follow();
    }
  };
  return link;
}

/**
 * The browser's own scrollIntoView would also scroll a notebook around the page.
 * @param {HTMLElement} list
 * @param {Element} item
 * @param {number} covered How much of the list's top lies under its heading.
 */
function scrollWithin(list, item, covered = 0) {
  const top = list.getBoundingClientRect().top;
  const above = item.getBoundingClientRect().top - top - covered;
  const below = item.getBoundingClientRect().bottom - top - list.clientHeight;
  list.scrollTop += Math.min(above, Math.max(below, 0));
}
