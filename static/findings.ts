// The table of findings: one line for each rule, which opens to its places.
import { button, clipped, element } from "./dom";
import type { Finding, Group, Report, Switch } from "./protocol";

export interface Actions {
  goTo(line: number): void;
  offer(name: Switch): HTMLElement;
}

const ROWS_AT_A_TIME = 50;
const FEW_ENOUGH_TO_OPEN = 12;

const keyOf = (rule: string, severity: string, changed: boolean) => `${rule} ${severity} ${changed}`;
const cell = (className: string, ...children: (Node | string | null | false)[]) =>
  element("td", { className }, ...children);
const chip = (kind: string) => element("span", { className: `chip ${kind}` }, kind);

export function toolName(report: Report, index: number): string {
  return clipped(report.tools[index]?.original_name ?? `entry ${index + 1}`);
}

function row(finding: Finding, report: Report, actions: Actions): HTMLTableRowElement {
  const { tool, pointer, line, effect } = finding;
  return element(
    "tr",
    { className: "finding" },
    cell("line", line !== null && button("link", () => actions.goTo(line), `line ${line}`)),
    cell(
      "place",
      element("b", {}, tool === null ? "The request" : toolName(report, tool)),
      pointer !== null && " ",
      pointer !== null && element("code", {}, clipped(pointer, 400) || "(root)"),
    ),
    cell("message", finding.message, effect !== null && " ", effect !== null && chip(effect)),
  );
}

function table(label: string, ...bodies: HTMLElement[]): HTMLTableElement {
  const headings = ["Line", "Tool and place", "Finding"].map((text) =>
    element("th", { scope: "col" }, element("span", { className: "unseen" }, text)),
  );
  return element("table", { ariaLabel: label }, element("thead", {}, element("tr", {}, ...headings)), ...bodies);
}

export function explanationTable(findings: Finding[], report: Report, actions: Actions): HTMLElement {
  const rows = findings.map((finding) => row(finding, report, actions));
  return table("Where the message points", element("tbody", {}, ...rows));
}

export class FindingsTable {
  /** The groups that the user opened or closed, which stay so as the text changes. */
  readonly #toggled = new Map<string, boolean>();
  #opensAll = false;

  constructor(private readonly actions: Actions) {}

  render(report: Report, offers: Record<string, Switch>, onlyTool: number | null): HTMLElement {
    const byGroup = new Map<string, Finding[]>();
    for (const finding of report.findings) {
      if (onlyTool !== null && finding.tool !== onlyTool) continue;
      const key = keyOf(finding.rule, finding.severity, finding.effect !== null);
      if (!byGroup.get(key)?.push(finding)) byGroup.set(key, [finding]);
    }
    const total = [...byGroup.values()].reduce((sum, findings) => sum + findings.length, 0);
    this.#opensAll = total <= FEW_ENOUGH_TO_OPEN;
    const bodies = report.groups.flatMap((group) => {
      const key = keyOf(group.rule, group.severity, group.changed);
      const findings = byGroup.get(key);
      if (!findings) return [];
      const counted = onlyTool === null ? group : { ...group, count: findings.length };
      return [this.#group(key, counted, findings, report, group.changed ? undefined : offers[group.rule])];
    });
    if (bodies.length === 0) return element("p", { className: "empty" }, "Nothing to report, and nothing was changed.");
    return table("Findings by rule", ...bodies);
  }

  #group(key: string, group: Group, findings: Finding[], report: Report, offer?: Switch): HTMLElement {
    const isOpen = this.#toggled.get(key) ?? (this.#opensAll || findings.length === 1);
    let shown = isOpen ? ROWS_AT_A_TIME : 0;
    const first = findings[0];
    const preview = element("span", { className: "preview" });
    if (first) preview.append(first.tool === null ? "" : `${toolName(report, first.tool)}: `, first.message);
    const toggle = button(
      "toggle",
      () => {
        shown = shown ? 0 : ROWS_AT_A_TIME;
        this.#toggled.set(key, shown > 0);
        fill();
      },
      chip(group.changed && group.severity === "note" ? (group.source ? "mended" : "changed") : group.severity),
      element("b", {}, group.summary),
      element("span", { className: "count" }, `×${group.count.toLocaleString("en")}`),
      preview,
    );
    const rule = element("code", {}, group.rule);
    const source = group.source
      ? element(
          "a",
          { href: group.source, target: "_blank", rel: "noreferrer", title: `Source, checked ${group.checked}` },
          rule,
        )
      : rule;
    const heading = element("div", {}, toggle, offer ? this.actions.offer(offer) : null, source);
    const head = element("tr", { className: "group" }, element("th", { colSpan: 3, scope: "rowgroup" }, heading));
    const body = element("tbody", {}, head);

    const fill = () => {
      toggle.ariaExpanded = String(shown > 0);
      while (head.nextSibling) head.nextSibling.remove();
      body.append(...findings.slice(0, shown).map((finding) => row(finding, report, this.actions)));
      if (shown === 0 || shown >= findings.length) return;
      const showMore = () => {
        shown += ROWS_AT_A_TIME;
        fill();
        body.rows[shown - ROWS_AT_A_TIME + 1]?.querySelector("button")?.focus();
      };
      const more = button("link", showMore, `Show more (${findings.length - shown} left)`);
      body.append(element("tr", {}, element("td", { colSpan: 3 }, more)));
    };
    fill();
    return body;
  }
}
