/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * Make an element. Strings among the children become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} onClick
 * @param {(Node | string)[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.onclick = onClick;
  return element;
}

/**
 * @param {Element} element
 * @param {string | number} text
 */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/**
 * A list whose rows stay in the page from one drawing to the next, so that the focus does too.
 * @template Item
 * @param {HTMLElement} root
 * @param {(item: Item) => string | number} keyOf
 * @param {(item: Item) => {element: HTMLElement, update(item: Item): void}} makeRow
 * @returns {(items: Item[]) => void}
 */
export function keyedList(root, keyOf, makeRow) {
  /** @type {Map<string | number, ReturnType<typeof makeRow>>} */
  let rows = new Map();
  return (items) => {
    const before = rows;
    rows = new Map(items.map((item) => [keyOf(item), before.get(keyOf(item)) ?? makeRow(item)]));
    for (const [key, { element }] of before) if (!rows.has(key)) element.remove();
    for (const [index, { element, update }] of [...rows.values()].entries()) {
      update(items[index]);
      if (root.children[index] !== element) root.insertBefore(element, root.children[index]);
    }
  };
}

/**
 * Returns a test that passes only when its value differs from the last one.
 * @returns {(value: unknown) => boolean}
 */
export function changeDetector() {
  let last = "";
  return (value) => {
    const before = last;
    last = JSON.stringify([value]);
    return last !== before;
  };
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Returns a finder of the elements that a component marks with `data-part`. A part that it
 * lacks is an element off the page, so that one drawing does for any markup.
 * @param {HTMLElement} root
 * @returns {(name: string) => HTMLElement}
 */
export function partsOf(root) {
  const parts = Object.fromEntries(
    all("[data-part]", root).map((each) => [each.dataset.part, each]),
  );
  return (name) => (parts[name] ??= make("div"));
}
