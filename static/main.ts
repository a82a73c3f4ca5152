// Wires the parts of the page together.
import * as choices from "./choices";
import { button, byId } from "./dom";
import { InputEditor, OutputEditor } from "./editors";
import { Engine } from "./engine";
import { acceptFiles, copy, download } from "./files";
import { keepOffline } from "./offline";
import type { Answer, Question, Result } from "./protocol";
import { Results, showVerdict } from "./results";

type View = "output" | "diff" | "restore";

const progress = byId<HTMLProgressElement>("progress");
const apiError = byId<HTMLTextAreaElement>("api-error");
const examples = byId<HTMLSelectElement>("examples");
let view: View = "output";
let fileName = "";
let offlineAsked = false;

const engine = new Engine({
  question,
  answered,
  column: (column) => results.addColumn(column),
  loading(fraction) {
    progress.value = fraction;
    setState("loading");
    showVerdict("quiet", "Starting Python…", "You can paste already.");
  },
  failed(whileLoading) {
    setState("failed");
    showResult(null);
    const [headline, detail] = whileLoading
      ? ["Python could not be loaded", "Check the connection. Your text is kept."]
      : ["Python stopped unexpectedly", "Your text is kept."];
    showVerdict(
      "bad",
      headline,
      detail,
      button("offer", () => engine.start(), "Try again"),
    );
  },
});
engine.start();
choices.setUp(changed);

const output = new OutputEditor(byId("output"));
const input = new InputEditor(byId("input"), () => {
  results.showEveryTool();
  changed();
});
const results = new Results((line) => input.goTo(line));

function setState(state: "loading" | "working" | "ready" | "failed"): void {
  document.documentElement.dataset.state = state;
  for (const id of ["copy", "download"]) byId<HTMLButtonElement>(id).disabled = state !== "ready" || !output.text;
}

function changed(): void {
  if (!engine.isLoading) setState("working");
  engine.inputChanged();
}

function question(): Question | null {
  setState("working");
  const { text } = input;
  if (!/\S/.test(text)) return null;
  return {
    text,
    choices: choices.current(),
    apiError: apiError.value,
    compare: view === "diff",
    restoreMap: view === "restore",
  };
}

function answered(answer: Answer | null): void {
  if (answer && "report" in answer) {
    showResult(answer);
    showVerdict(answer.verdict.tone, answer.verdict.headline, answer.verdict.detail);
    input.annotate(answer.report.findings, answer.syntax.highlight);
  } else if (answer) {
    const { message, line } = answer.error;
    showResult(null, message);
    const goTo = line ? [button("offer", () => input.goTo(line), `Go to line ${line}`)] : [];
    showVerdict("unread", "This could not be read", message, ...goTo);
    input.annotate([{ line, severity: "error" }]);
  } else {
    showResult(null);
    const example = button("offer", () => loadExample(CATALOG.targets.at(-1)?.id), "Try an example");
    showVerdict("quiet", "Paste your tools to begin", "", example);
  }
  setState("ready");
  if (!offlineAsked) void keepOffline();
  offlineAsked = true;
}

function showResult(result: Result | null, instead?: string): void {
  const { language, repair } = choices.current();
  const available = { diff: !!result && repair, restore: Object.keys(result?.report.restore ?? {}).length > 0 };
  if (view !== "output" && !available[view]) view = "output";
  for (const name of ["diff", "restore"] as const) {
    byId(`view-${name}`).hidden = !available[name];
    byId(`view-${name}`).ariaPressed = String(view === name);
  }
  if (view === "restore") output.show(result?.restoreMap ?? "", "json");
  else output.show(result ? (result.code ?? result.report.output) : "", language, result?.before);
  const file = CATALOG.languages.find(({ id }) => id === language)?.file_name;
  fileName = `${result?.report.target}-${view === "restore" ? "restore-map.json" : file}`;
  byId("detected").textContent = byId("detected").title = result ? `${result.detected} · ${result.syntax.label}` : "";
  results.show(result, instead);
}

function loadExample(id: string | undefined): void {
  const example = CATALOG.targets.find((target) => target.id === id)?.example;
  if (example) input.text = example;
  examples.value = "";
}

acceptFiles((text) => {
  input.text = text;
});
examples.append(...CATALOG.targets.map(({ id, label }) => new Option(label, id)));
examples.onchange = () => loadExample(examples.value);
apiError.oninput = changed;
byId("copy").onclick = () => copy(output.text);
byId("download").onclick = () => download(output.text, fileName);
for (const name of ["diff", "restore"] as const) {
  byId(`view-${name}`).onclick = () => {
    view = view === name ? "output" : name;
    changed();
  };
}
