// Small helpers for building elements. Text always goes in as text.

const sprites = document.getElementById("reveal").dataset;

export const labels = JSON.parse(document.getElementById("labels").textContent);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function drawing(sprite, id, classes) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("class", classes);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(svg.namespaceURI, "use")).setAttribute("href", `${sprite}#${id}`);
  return svg;
}

export const art = (id) => drawing(sprites.art, id, `art ${id.split("-")[0]}-art`);
export const icon = (id) => drawing(sprites.icons, id, "icon");

export function announce(...sentences) {
  const lines = sentences.map((sentence) => element("p", {}, sentence));
  document.getElementById("announcer").replaceChildren(...lines);
}
