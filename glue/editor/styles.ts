import { StyleModule } from "style-mod";

/**
 * In a document, CodeMirror adds a <style> element, which the Content-Security-Policy forbids. In a shadow root it
 * constructs a sheet instead, so it is given one, and the document adopts that root's sheet.
 */
export function constructStyleSheets(): void {
  const shadow = document.createElement("div").attachShadow({ mode: "open" });
  const mount = StyleModule.mount.bind(StyleModule);
  StyleModule.mount = (_document, modules) => {
    mount(shadow, modules);
    if (document.adoptedStyleSheets.length === 0) document.adoptedStyleSheets = [...shadow.adoptedStyleSheets];
  };
}
