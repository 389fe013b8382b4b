/* exported byId, element, linkButton */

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
