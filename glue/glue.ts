// What the page's Rust imports: see crates/web/src/browser/glue.rs.

export { Channel, startSpareWorker } from "./channel";
export { copyPromised } from "./clipboard";
export { Editor } from "./editor/editor";
export { copyText, savePng, saveSvg, saveText } from "./export";
export { RunIt } from "./run-it/loader";
export { takeUpdate, workOffline } from "./offline";

export const describe = (value: unknown): string => (value instanceof Error ? value.message : String(value));

export const engineScript = (): string => "./engine-worker.js";

/** scripts/assets.sh fills it in. It names the build, so that a page that was kept for use offline gets no other's parts. */
declare const ON_DEMAND: string;
export const onDemand = (file: string): string => `./${ON_DEMAND}/${file}`;
