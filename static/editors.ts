// The two panes. Each is mounted in a shadow root, where CodeMirror's styles need no 'unsafe-inline'.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Change, diff, unifiedMergeView } from "@codemirror/merge";
import { Compartment, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { highlighting, look } from "./editor-look";
import type { Severity } from "./protocol";

const MOST_MARKED_LINES = 500;
const CHARACTERS_AT_A_TIME = 200_000;
// Past this, parsing for colours and wrapping lines would make typing and scrolling stutter.
const MOST_STYLED_CHARACTERS = 1_000_000;
const DIFF_TIMEOUT_MS = 200;

function mount(host: HTMLElement, extensions: Extension): EditorView {
  const root = host.attachShadow({ mode: "open" });
  return new EditorView({ root, parent: root, extensions });
}

const common = (label: string): Extension => [
  look,
  lineNumbers(),
  keymap.of(defaultKeymap),
  // Spell-checkers, translators and writing aids may send text to a service.
  EditorView.contentAttributes.of({
    "aria-label": label,
    tabindex: "0",
    spellcheck: "false",
    translate: "no",
    "data-gramm": "false",
  }),
];

const styling = (language: string, length: number): Extension =>
  length > MOST_STYLED_CHARACTERS ? [] : [highlighting(language), EditorView.lineWrapping];

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? set.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class InputEditor {
  readonly #view: EditorView;
  readonly #language = new Compartment();
  #highlight = "json";

  constructor(host: HTMLElement, changed: () => void) {
    this.#view = mount(host, [
      common("Tool definitions"),
      history(),
      keymap.of(historyKeymap),
      marks,
      this.#language.of(styling(this.#highlight, 0)),
      EditorState.transactionExtender.of(({ startState, newDoc }) =>
        startState.doc.length > MOST_STYLED_CHARACTERS === newDoc.length > MOST_STYLED_CHARACTERS
          ? null
          : { effects: this.#language.reconfigure(styling(this.#highlight, newDoc.length)) },
      ),
      placeholder("Paste tools here, or drop a file: JSON, Python, TypeScript, YAML, curl…"),
      EditorView.updateListener.of((update) => update.docChanged && changed()),
    ]);
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(text: string) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text }, scrollIntoView: true });
  }

  annotate(problems: { line: number | null; severity: Severity }[], highlight = this.#highlight): void {
    const { doc } = this.#view.state;
    const lines = new Map<number, Severity>();
    for (const { line, severity } of problems) {
      if (line && line <= doc.lines && severity !== "note" && lines.get(line) !== "error") lines.set(line, severity);
      if (lines.size === MOST_MARKED_LINES) break;
    }
    // Where all the text is one line, a mark would say nothing.
    const ranges = [...(doc.lines > 2 ? lines : [])].map(([line, severity]) =>
      Decoration.line({ class: `line-${severity}` }).range(doc.line(line).from),
    );
    const effects: StateEffect<unknown>[] = [setMarks.of(Decoration.set(ranges, true))];
    if (highlight !== this.#highlight) effects.push(this.#language.reconfigure(styling(highlight, doc.length)));
    this.#highlight = highlight;
    this.#view.dispatch({ effects });
  }

  goTo(lineNumber: number): void {
    const { doc } = this.#view.state;
    const { from } = doc.line(Math.min(lineNumber, doc.lines));
    this.#view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.#view.focus();
  }
}

/** By whole lines: a diff by characters gives up on a long list of tools. */
function lineDiff(before: string, after: string): Change[] {
  const symbols = new Map<string, string>();
  const encode = (text: string) => {
    const starts = [0];
    let encoded = "";
    for (const line of text.split("\n")) {
      // Symbols stay below the surrogates, which the diff would keep in pairs.
      if (!symbols.has(line)) symbols.set(line, String.fromCharCode(1 + (symbols.size % 0xd7ff)));
      encoded += symbols.get(line);
      starts.push(Math.min((starts.at(-1) ?? 0) + line.length + 1, text.length));
    }
    return { encoded, at: (line: number) => starts[line] ?? text.length };
  };
  const [a, b] = [encode(before), encode(after)];
  return diff(a.encoded, b.encoded, { timeout: DIFF_TIMEOUT_MS }).map(
    (change) => new Change(a.at(change.fromA), a.at(change.toA), b.at(change.fromB), b.at(change.toB)),
  );
}

export class OutputEditor {
  readonly #view: EditorView;
  #appending = 0;
  #shown = { text: "", language: "", before: null as string | null };

  constructor(host: HTMLElement) {
    this.#view = mount(host, []);
    this.show("", "json");
  }

  get text(): string {
    return this.#shown.text;
  }

  show(text: string, language: string, before: string | null = null): void {
    const shown = this.#shown;
    if (text === shown.text && language === shown.language && before === shown.before) return;
    this.#shown = { text, language, before };
    const comparison =
      before === null
        ? []
        : unifiedMergeView({
            original: before,
            mergeControls: false,
            highlightChanges: false,
            collapseUnchanged: { margin: 4 },
            diffConfig: { override: lineDiff },
          });
    const extensions = [
      common("Converted output"),
      EditorState.readOnly.of(true),
      placeholder("The converted tools appear here."),
      styling(language, text.length),
      comparison,
    ];
    const first = before === null ? CHARACTERS_AT_A_TIME : text.length;
    this.#view.setState(EditorState.create({ doc: text.slice(0, first), extensions }));
    this.#appendFrom(first);
  }

  /** A long output goes in piece by piece, so that typing never waits for it. */
  #appendFrom(start: number): void {
    clearTimeout(this.#appending);
    if (start >= this.text.length) return;
    this.#appending = setTimeout(() => {
      const end = start + CHARACTERS_AT_A_TIME;
      this.#view.dispatch({ changes: { from: this.#view.state.doc.length, insert: this.text.slice(start, end) } });
      this.#appendFrom(end);
    });
  }
}
