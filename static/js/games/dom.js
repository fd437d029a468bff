// Every snapshot is drawn whole, and only what differs is changed, so that focus, typing and pictures stay put.

const SVG = new Set(["svg", "polygon"]);

/** Describe an element: h("p.soft", {id}, "text"). Text is only ever text. A false child keeps its siblings' places. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  if (props?.class) classes.push(props.class);
  return { tag, props: { ...props, class: classes.join(" ") || null }, children };
}

/** Make an element's children match a description. A child is replaced when its tag or `key` changes, unless it only moves back. */
export function draw(parent, ...children) {
  const wanted = children.flat(Infinity);
  const isWantedAfter = (index, node) => node.drawn?.key !== undefined && wanted.slice(index + 1).some((later) => fits(node, later));
  wanted.forEach((description, index) => {
    const present = parent.childNodes[index];
    const node = present && fits(present, description) ? present : create(description);
    update(node, description);
    if (!present) parent.append(node);
    else if (node !== present) isWantedAfter(index, present) ? present.before(node) : present.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(node, description) {
  if (!description?.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === description.tag && node.drawn?.key === description.props.key;
}

function create(description) {
  if (!description?.tag) return document.createTextNode("");
  return SVG.has(description.tag) ? document.createElementNS("http://www.w3.org/2000/svg", description.tag) : document.createElement(description.tag);
}

function update(node, description) {
  if (!description?.tag) {
    const text = description === 0 ? "0" : String(description || "");
    if (node.data !== text) node.data = text;
    return;
  }
  const { props, children } = description;
  for (const name in { ...node.drawn, ...props }) {
    if (name === "checked" || node.drawn?.[name] !== props[name]) set(node, name, props[name]);
  }
  node.drawn = props;
  draw(node, children);
}

function set(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("on") || name === "checked") node[name] = value;
  else if (name.startsWith("--")) node.style.setProperty(name, value); // the security policy forbids style attributes
  else if (value === false || value === null || value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}

export const button = (label, onclick, props) => h("button.button", { type: "button", onclick, ...props }, label);

/** A submit handler that is given the form. */
export const submitted = (act) => (event) => {
  event.preventDefault();
  act(event.target);
};
