// The source editor. Places are a line and a column, both from 1.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, Compartment, EditorState, type Extension, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { c, rust } from "./c";
import { type Beside, lineLanes, setLanes } from "./line-lanes";
import { llvm } from "./llvm";
import { prose } from "./prose";
import { constructStyleSheets } from "./styles";

constructStyleSheets();

interface Problem {
  line: number;
  column: number;
  length: number;
  severity: "error" | "warning" | "info";
  message: string;
}

interface LineMark {
  line: number;
  class: string;
}

/** By the values of the page's language switch. In a plan, a recipe's mask ends its line, and so must not be cut off. */
const LANGUAGES: Record<string, Extension> = {
  llvm,
  plan: [llvm, EditorView.lineWrapping],
  c: [c, EditorView.lineWrapping, lineLanes],
  listing: [c, EditorView.lineWrapping, EditorState.readOnly.of(true)],
  cpp: [c, EditorView.lineWrapping, lineLanes],
  rust: [rust, EditorView.lineWrapping, lineLanes],
};

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, class: "tok-opcode" },
  { tag: tags.typeName, class: "tok-type" },
  { tag: [tags.number, tags.string], class: "tok-constant" },
  { tag: tags.labelName, class: "tok-label" },
  { tag: tags.meta, class: "tok-quiet" },
  { tag: tags.comment, class: "tok-comment" },
]);

/** Fewer characters than this are not worth keeping apart. */
const LEAST_REPLACED = 20;

const fromPage = Annotation.define<boolean>();
const isFromPage = (change: Transaction): boolean => change.annotation(fromPage) === true;
const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (value, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? value.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  /** The marks that are on show. An edit moves them along. */
  #marks = "";
  /** What the user has written and the page has yet to hand back. By then the user may have typed on. */
  #pending: string[] = [];

  /** `onEdit` is told whether the text has replaced the earlier one, and `onPick` the line that the cursor was moved to. */
  constructor(parent: HTMLElement, onEdit: (text: string, replaces: boolean) => void, onPick: (line: number) => void) {
    const listener = EditorView.updateListener.of((update) => {
      const { doc, selection } = update.state;
      const isPick = update.selectionSet && selection.main.empty && !update.docChanged;
      if (isPick && !update.transactions.some(isFromPage)) onPick(doc.lineAt(selection.main.head).number);
    });
    // The page hears of an edit before the editor draws it, so that the engine works meanwhile.
    const dispatchTransactions = (changes: readonly Transaction[], view: EditorView): void => {
      const edit = changes.findLast((change) => change.docChanged && !isFromPage(change));
      if (edit) {
        const text = edit.newDoc.toString();
        if (!edit.isUserEvent("input.type")) this.#marks = "";
        this.#pending.push(text);
        onEdit(text, replacesText(edit));
      }
      view.update(changes);
    };
    const extensions = [
      lineNumbers(),
      history(),
      keymap.of([{ key: "Escape", run: leave }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      placeholder("Write or paste a loop here, or drop a file."),
      syntaxHighlighting(highlighting),
      // Within the editor they would lie behind the panes that they reach into.
      tooltips({ parent: document.body }),
      this.#language.of(llvm),
      EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
      // A dropped file replaces the source, which the page sees to.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      marks,
      listener,
    ];
    this.#view = new EditorView({ parent, dispatchTransactions, state: EditorState.create({ extensions }) });
  }

  /** Replaces the text, as a change that the user can undo. */
  setText(text: string): void {
    const echo = this.#pending.lastIndexOf(text);
    this.#pending = echo < 0 ? [] : this.#pending.slice(echo + 1);
    if (echo >= 0) return;
    const { state } = this.#view;
    const insert = state.toText(text);
    if (insert.eq(state.doc)) return;
    this.#marks = "";
    this.#view.dispatch({
      changes: { from: 0, to: state.doc.length, insert },
      annotations: [fromPage.of(true), Transaction.addToHistory.of(state.doc.length > 0)],
    });
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** The page will hand back none of the edits so far. */
  forgetEdits(): void {
    this.#pending = [];
  }

  setLanguage(name: string): void {
    this.#view.dispatch({ effects: this.#language.reconfigure(LANGUAGES[name] ?? []) });
  }

  setProblems(json: string): void {
    const { state } = this.#view;
    const diagnostics = (JSON.parse(json) as Problem[]).map(({ line, column, length, severity, message }) => {
      const { from: start, to: end } = state.doc.line(Math.max(1, Math.min(line, state.doc.lines)));
      const from = Math.min(start + Math.max(column - 1, 0), end);
      return { from, to: Math.min(from + length, end), severity, message, renderMessage: () => prose(message) };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Gives lines a class, and brings those of the first class into view unless the user is at work in the editor. */
  markLines(json: string): void {
    if (json === this.#marks) return;
    this.#marks = json;
    const { doc } = this.#view.state;
    const wanted = (JSON.parse(json) as LineMark[]).filter(({ line }) => line >= 1 && line <= doc.lines);
    const startOf = (mark: LineMark): number => doc.line(mark.line).from;
    const ranges = wanted.map((mark) => Decoration.line({ class: mark.class }).range(startOf(mark)));
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    const starts = wanted.filter((mark) => mark.class === wanted[0]?.class).map(startOf).sort((a, b) => a - b);
    if (starts[0] !== undefined && !this.#view.hasFocus) this.#reveal(starts[0], starts.at(-1) ?? starts[0]);
  }

  showLanes(json: string): void {
    this.#view.dispatch({ effects: setLanes.of(JSON.parse(json) as Beside[] | null) });
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Shows the text between two places, or else its start. It scrolls the editor alone: CodeMirror would move the page too. */
  #reveal(from: number, to: number): void {
    const scroller = this.#view.scrollDOM;
    const scroll = (): void => {
      const { top } = this.#view.lineBlockAt(from);
      const { bottom } = this.#view.lineBlockAt(to);
      if (top >= scroller.scrollTop && bottom <= scroller.scrollTop + scroller.clientHeight) return;
      scroller.scrollTop = top - Math.max(0, scroller.clientHeight - (bottom - top)) / 3;
    };
    scroll();
    // The heights of wrapped lines are only guesses until they have been drawn.
    this.#view.requestMeasure({ read: () => null, write: scroll });
  }
}

/** Whether one stroke has removed most of the text, as pasting another loop over it does. */
function replacesText({ changes, startState }: Transaction): boolean {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed >= LEAST_REPLACED && removed > startState.doc.length / 2;
}

/** Hands the arrow keys back to the timeline. */
function leave(view: EditorView): boolean {
  view.contentDOM.blur();
  return false;
}

/** Left to itself, Chromium gives the new text a `style` attribute, which the Content-Security-Policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}
