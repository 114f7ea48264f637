// Text only ever enters a page as a text node. The page's policy forbids every way of parsing HTML.

function fill(element, classes, content) {
  if (classes.length) element.classList.add(...classes);
  for (const item of content.flat(Infinity)) {
    if (item?.constructor !== Object) {
      if (item || item === 0) element.append(item);
      continue;
    }
    for (const [name, value] of Object.entries(item)) {
      if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
      else if (value !== false && value !== undefined) element.setAttribute(name, value);
    }
  }
  return element;
}

/** An element such as "div.card", with objects of attributes and listeners, nodes and text. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, content);
}

export function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A function that fills `container` anew whenever one of its arguments has changed. */
export function slot(container, render) {
  let last;
  return (...inputs) => {
    if (last && inputs.every((input, at) => input === last[at])) return;
    last = inputs;
    container.replaceChildren();
    fill(container, [], [render(...inputs)]);
  };
}

/** A function that keeps one part in `container` for each item, and updates those that stay. */
export function list(container, keyOf, build) {
  let parts = new Map();
  return (items) => {
    const next = new Map(items.map((item) => [keyOf(item), parts.get(keyOf(item)) ?? build(item)]));
    for (const [key, part] of parts) if (!next.has(key)) part.element.remove();
    parts = next;
    let place = container.firstChild;
    for (const item of items) {
      const part = parts.get(keyOf(item));
      if (part.element === place) place = place.nextSibling;
      else container.insertBefore(part.element, place);
      part.update?.(item);
    }
  };
}
