// Making and updating elements. Strings only ever become text nodes, never markup.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Leaves equal text alone, so that a selection in it survives and a screen reader does not repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes `rows` the children of `list`. A row whose data-key is already there lends its contents to
 * the old element, so that an update loses neither the focus nor a click that is under way.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function setRows(list, rows) {
  const old = new Map([...list.children].map((row) => [row.getAttribute('data-key'), row]));
  const keys = new Set(rows.map((row) => row.getAttribute('data-key')));
  for (const [key, row] of old) if (!keys.has(key)) row.remove();
  rows.forEach((fresh, place) => {
    const row = old.get(fresh.getAttribute('data-key')) ?? fresh;
    if (!row.isEqualNode(fresh)) {
      for (const {name, value} of fresh.attributes) row.setAttribute(name, value);
      row.replaceChildren(...fresh.childNodes);
    }
    if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
  });
}

/**
 * @param {HTMLElement} list
 * @param {(key: string) => unknown} action Given the data-key of the row that was clicked.
 */
export function onRowClick(list, action) {
  list.addEventListener('click', ({target}) => {
    const key = target instanceof Element && target.closest('[data-key]')?.getAttribute('data-key');
    if (key) action(key);
  });
}

/**
 * @param {string} key
 * @param {boolean} isSelected
 * @param {...(Node | string)} label
 */
export function makeTab(key, isSelected, ...label) {
  return make('button', {'data-key': key, role: 'tab', 'aria-selected': `${isSelected}`}, ...label);
}

/**
 * @param {number} count
 * @param {string} one
 */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}
