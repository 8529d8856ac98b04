// The only part of Run it that the first view fetches.

import type * as Module from "./run-it";

declare const ON_DEMAND: string;

export class RunIt {
  readonly #pane: Promise<Module.Pane | undefined>;

  constructor(parent: Element, starts: boolean) {
    const address = new URL(`${ON_DEMAND}/run-it.js`, document.baseURI).href;
    this.#pane = import(address).then(
      ({ Pane }: typeof Module) => new Pane(parent, starts),
      () => void (parent.textContent = "This part of the page could not be fetched. Check the connection, and reload."),
    );
  }

  show(question: Uint8Array): void {
    void this.#pane.then((pane) => pane?.show(question));
  }

  light(ids: string): void {
    void this.#pane.then((pane) => pane?.light(ids.split(" ")));
  }
}
