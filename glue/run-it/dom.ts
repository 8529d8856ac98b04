type Child = Node | string;

function filled<Made extends Element>(made: Made, attributes: Record<string, string | number>, children: Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** A string among the children is text, and never markup. */
export const html = (tag: string, attributes: Record<string, string | number>, ...children: Child[]): HTMLElement =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Record<string, string | number>, ...children: Child[]): Element =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const rounded = (figure: number): string => figure.toFixed(figure < 10 ? 2 : 1);
