// Everything under the editors: the verdict, the findings, the grid and the explanation.
import { chooseTarget, labelOf, turnOn } from "./choices";
import { button, byId, element } from "./dom";
import { type Actions, explanationTable, FindingsTable, toolName } from "./findings";
import { gridTable, showBadges } from "./grid";
import type { Column, Result } from "./protocol";
import { setUpTabs } from "./tabs";

const hint = (text: string) => element("p", { className: "empty" }, text);

export function showVerdict(tone: string, headline: string, detail: string, ...actions: HTMLElement[]): void {
  byId("verdict").dataset.tone = tone;
  // A screen reader repeats whatever is written again.
  for (const [id, text] of Object.entries({ headline, detail })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId("actions").replaceChildren(...actions);
}

export class Results {
  readonly #actions: Actions;
  readonly #table: FindingsTable;
  #result: Result | null = null;
  #onlyTool: number | null = null;

  constructor(goTo: (line: number) => void) {
    this.#actions = {
      goTo,
      offer: (name) =>
        button(
          "offer",
          () => {
            turnOn(name);
            byId("findings").focus();
          },
          `Turn on ${labelOf(name)}`,
        ),
    };
    this.#table = new FindingsTable(this.#actions);
    setUpTabs(() => this.#showGrid());
    this.show(null);
  }

  show(result: Result | null, instead = "Every problem and every change will be listed here, at its place."): void {
    this.#result = result;
    if (result) this.#showFindings(result);
    else byId("findings").replaceChildren(hint(instead));
    byId("explanation").replaceChildren(
      result?.explanation.length
        ? explanationTable(result.explanation, result.report, this.#actions)
        : hint("With your tools in the input, this shows the tool, the place and the line that the error means."),
    );
    this.#showGrid();
  }

  addColumn(column: Column): void {
    this.#result?.columns.push(column);
    this.#showGrid();
  }

  showEveryTool(): void {
    this.#onlyTool = null;
  }

  #showFindings(result: Result): void {
    const { report, offers } = result;
    byId("findings").replaceChildren(this.#table.render(report, offers, this.#onlyTool));
    if (this.#onlyTool === null) return;
    const showAll = () => this.#open(report.target, null);
    const only = element("b", {}, toolName(report, this.#onlyTool));
    byId("findings").prepend(
      element("p", { className: "filter" }, "Only ", only, button("link", showAll, "Show all tools")),
    );
  }

  #open(target: string, tool: number | null): void {
    this.#onlyTool = tool;
    if (this.#result?.report.target === target) this.#showFindings(this.#result);
    else chooseTarget(target);
    byId("tab-findings").click();
    byId("findings").focus();
  }

  #showGrid(): void {
    const result = this.#result;
    showBadges(result?.columns ?? []);
    if (byId("grid").hidden) return;
    byId("grid").replaceChildren(
      result
        ? gridTable(result.report, result.columns, (target, tool) => this.#open(target, tool))
        : hint("This shows which of your tools each API would refuse."),
    );
  }
}
