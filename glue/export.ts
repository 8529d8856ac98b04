// Turns what the page shows into files.

/** What a drawing takes from the style sheet, and has to carry with it. As attributes, any editor reads them. */
const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity",
  "font-family", "font-size", "font-weight", "font-style", "text-anchor", "stroke-opacity", "text-decoration",
];
const SVG = "http://www.w3.org/2000/svg";
const XML = "http://www.w3.org/XML/1998/namespace";
const MARGIN = 16;
const CAPTION_SIZE = 15;
/** The graph's font is monospaced. */
const CAPTION_CHARACTER = 0.6 * CAPTION_SIZE;
const PNG_SCALE = 2;
/** Browsers refuse larger canvases. */
const PNG_MAX_SIDE = 16_000;
const PNG_MAX_AREA = 100_000_000;

function save(name: string, blob: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function saveText(name: string, type: string, text: string): void {
  save(name, new Blob([text], { type }));
}

/** A copy of the whole graph, whatever part of it is in view, that needs no style sheet. */
function painted(scene: SVGGraphicsElement): SVGGraphicsElement {
  const copy = scene.cloneNode(true) as SVGGraphicsElement;
  const copies = copy.querySelectorAll("*");
  scene.querySelectorAll("*").forEach((original, index) => {
    const style = getComputedStyle(original);
    const target = copies[index] as SVGElement;
    for (const property of PAINT) target.setAttribute(property, style.getPropertyValue(property));
    if (original instanceof SVGTextElement) target.setAttributeNS(XML, "xml:space", "preserve");
  });
  // Curves that are fading in are saved as they will be.
  copy.querySelectorAll(".curves").forEach((curves) => curves.removeAttribute("opacity"));
  return copy;
}

function element(name: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value));
  return made;
}

/** The graphs side by side, each under its caption if it has one, as an SVG file that needs nothing else. */
function standalone(scenes: SVGGraphicsElement[], captions: string[]): { text: string; width: number; height: number } {
  const top = MARGIN + (captions.length > 0 ? 2 * CAPTION_SIZE : 0);
  const parts: SVGElement[] = [];
  let width = 0;
  let height = 0;
  let fill = "none";
  scenes.forEach((scene, index) => {
    const box = scene.getBBox();
    const left = width + MARGIN;
    const caption = captions[index] ?? "";
    if (caption) {
      const { color, fontFamily } = getComputedStyle(scene);
      const font = { "font-family": fontFamily, "font-size": CAPTION_SIZE, "font-weight": 700 };
      const heading = element("text", { x: left, y: MARGIN + CAPTION_SIZE, fill: color, ...font });
      heading.textContent = caption;
      parts.push(heading);
    }
    const copy = painted(scene);
    copy.setAttribute("transform", `translate(${left - box.x} ${top - box.y})`);
    parts.push(copy);
    width = Math.ceil(left + Math.max(box.width, caption.length * CAPTION_CHARACTER) + MARGIN);
    height = Math.max(height, Math.ceil(top + box.height + MARGIN));
    fill = getComputedStyle(scene.ownerSVGElement ?? scene).backgroundColor;
  });
  const svg = element("svg", { viewBox: `0 0 ${width} ${height}`, width, height });
  svg.append(element("rect", { width, height, fill }), ...parts);
  return { text: new XMLSerializer().serializeToString(svg), width, height };
}

export function saveSvg(name: string, scenes: SVGGraphicsElement[], captions: string[]): void {
  saveText(name, "image/svg+xml", standalone(scenes, captions).text);
}

export async function savePng(name: string, scenes: SVGGraphicsElement[], captions: string[]): Promise<void> {
  const { text, width, height } = standalone(scenes, captions);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(PNG_SCALE, PNG_MAX_SIDE / Math.max(width, height), Math.sqrt(PNG_MAX_AREA / width / height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  save(name, await canvas.convertToBlob());
}

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}
