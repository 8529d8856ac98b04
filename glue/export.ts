// Turns what the page shows into files.

/** What a drawing takes from the style sheet, and has to carry with it. As attributes, any editor reads them. */
const PAINT = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin", "opacity",
  "font-family", "font-size", "font-weight", "font-style", "text-anchor", "stroke-opacity", "text-decoration",
];
const SVG = "http://www.w3.org/2000/svg";
const XML = "http://www.w3.org/XML/1998/namespace";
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

/** The whole graph, whatever part of it is in view, as an SVG file that needs nothing else. */
function standalone(scene: SVGGraphicsElement): { text: string; width: number; height: number } {
  const copy = scene.cloneNode(true) as SVGGraphicsElement;
  const copies = copy.querySelectorAll("*");
  scene.querySelectorAll("*").forEach((original, index) => {
    const style = getComputedStyle(original);
    const target = copies[index] as SVGElement;
    for (const property of PAINT) target.setAttribute(property, style.getPropertyValue(property));
    if (original instanceof SVGTextElement) target.setAttributeNS(XML, "xml:space", "preserve");
  });
  copy.removeAttribute("transform");
  // Curves that are fading in are saved as they will be.
  copy.querySelectorAll(".curves").forEach((curves) => curves.removeAttribute("opacity"));

  const box = scene.getBBox();
  const margin = 16;
  const [width, height] = [Math.ceil(box.width + 2 * margin), Math.ceil(box.height + 2 * margin)];
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `${box.x - margin} ${box.y - margin} ${width} ${height}`);
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  const background = document.createElementNS(SVG, "rect");
  const fill = getComputedStyle(scene.ownerSVGElement ?? scene).backgroundColor;
  for (const [name, value] of Object.entries({ x: box.x - margin, y: box.y - margin, width, height, fill })) {
    background.setAttribute(name, String(value));
  }
  svg.append(background, copy);
  return { text: new XMLSerializer().serializeToString(svg), width, height };
}

export function saveSvg(name: string, scene: SVGGraphicsElement): void {
  saveText(name, "image/svg+xml", standalone(scene).text);
}

export async function savePng(name: string, scene: SVGGraphicsElement): Promise<void> {
  const { text, width, height } = standalone(scene);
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
