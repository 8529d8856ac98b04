// The pane Run it. There is one measurement at a time, and it outlives the pane, so that another tab loses nothing.

import { html } from "./dom";
import { listing } from "./listing";
import { type Measurement, measure } from "./measure";
import { times } from "./times";

interface Attempt {
  /** For the engine. It says which loop and which options this is about. */
  question: Uint8Array;
  running?: AbortController;
  status: string;
  hasFailed?: boolean;
  result?: Measurement;
}

const INTRODUCTION =
  "Is it faster? This compiles the scalar and the vector loop to WebAssembly, and times both in this browser, on random and " +
  "on sorted data. Unless the browser has it already, it first fetches clang, which is 27 MB.";

let attempt: Attempt = { question: new Uint8Array(), status: "" };
let showsText = false;
let pane: Pane | undefined;

async function run(): Promise<void> {
  const running = new AbortController();
  const own: Attempt = (attempt = { question: attempt.question, status: "", running });
  try {
    own.result = await measure(own.question, running.signal, (doing) => {
      own.status = doing;
      if (own === attempt) pane?.drawStatus();
    });
    own.status = "";
  } catch (error) {
    own.hasFailed = !running.signal.aborted;
    own.status = own.hasFailed && error instanceof Error ? error.message : "Stopped.";
  }
  delete own.running;
  if (own === attempt) pane?.draw();
}

export class Pane {
  readonly #button = html("button", { class: "button is-primary", type: "button" });
  readonly #status = html("span", { role: "status" });
  readonly #views = html("div", { class: "segmented" });
  readonly #body = html("div", { class: "run-it-body" });
  #lit = new Set<string>();

  constructor(
    private readonly parent: Element,
    private starts: boolean,
  ) {
    parent.append(html("div", { class: "run-it-bar" }, this.#button, this.#views, this.#status), this.#body);
    this.#button.onclick = () => (attempt.running ? attempt.running.abort() : this.#start());
    for (const [title, isText] of [["Times", false], ["WebAssembly", true]] as const) {
      const choice = this.#views.appendChild(html("button", { type: "button" }, title));
      choice.onclick = () => {
        showsText = isText;
        this.draw();
      };
    }
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- Only the latest pane is in the document.
    pane = this;
  }

  show(question: Uint8Array): void {
    const isSame = question.length === attempt.question.length && question.every((byte, at) => byte === attempt.question[at]);
    if (!isSame) {
      attempt.running?.abort();
      attempt = { question, status: "" };
    }
    if (this.starts && !attempt.running) this.#start();
    else this.draw();
    this.starts = false;
  }

  light(ids: string[]): void {
    this.#lit = new Set(ids);
    const lines = [...this.#body.querySelectorAll<HTMLElement>("[data-id]")];
    const lit = lines.filter((line) => line.classList.toggle("is-related", this.#lit.has(line.dataset.id ?? "")));
    const view = this.#body.getBoundingClientRect();
    const isSeen = (line: Element): boolean => line.getBoundingClientRect().top >= view.top && line.getBoundingClientRect().bottom <= view.bottom;
    if (!lit.some(isSeen)) reveal(lit[0]);
  }

  #start(): void {
    void run();
    this.draw();
  }

  drawStatus(): void {
    this.#status.textContent = attempt.hasFailed ? "" : attempt.status;
  }

  draw(): void {
    const { running, result, hasFailed, status } = attempt;
    this.#button.textContent = running ? "Stop" : result ? "Run again" : "Run";
    this.#views.hidden = !result;
    [...this.#views.children].forEach((choice, at) => choice.setAttribute("aria-pressed", String(showsText === (at === 1))));
    this.parent.setAttribute("aria-busy", String(Boolean(running)));
    this.drawStatus();
    if (hasFailed) this.#body.replaceChildren(html("p", { class: "run-it-failure", role: "alert" }, status));
    else if (!result) this.#body.replaceChildren(html("p", {}, INTRODUCTION));
    else this.#body.replaceChildren(...(showsText ? [listing(result)] : times(result)));
    reveal(this.#body.querySelector("[data-block^='vector.body']"));
    this.light([...this.#lit]);
  }
}

/** Scrolls the listing alone, and not the page. */
function reveal(line: Element | null | undefined): void {
  const listing = line?.parentElement;
  if (line && listing) listing.scrollTop += line.getBoundingClientRect().top - listing.getBoundingClientRect().top - 8;
}
