// Every target at once: the counts on the target buttons, and the grid of tools by targets.
import { button, byId, element } from "./dom";
import { toolName } from "./findings";
import type { Column, Report } from "./protocol";

const ROWS_AT_A_TIME = 60;
const WORDS = { error: "refused", warning: "warning", fine: "ok", skipped: "skipped" };

export function showBadges(columns: Column[]): void {
  for (const { id } of CATALOG.targets) {
    const column = columns.find(({ target }) => target === id);
    const badge = byId(`badge-${id}`);
    badge.className = `badge ${column ? (column.accepted ? "fine" : "error") : ""}`;
    if (!column) badge.replaceChildren();
    else {
      const [mark, words] = column.refused
        ? [String(column.refused), " refused"]
        : column.accepted
          ? ["✓", " none refused"]
          : ["!", " request refused"];
      badge.title = column.refused ? `${mark} refused` : words.trim();
      badge.replaceChildren(mark, element("span", { className: "unseen" }, words));
    }
  }
}

export function gridTable(
  report: Report,
  columns: Column[],
  open: (target: string, tool: number | null) => void,
): HTMLElement {
  const ordered = CATALOG.targets.map((target) => ({ ...target, column: columns.find((c) => c.target === target.id) }));
  const refusals = report.tools.map((_, tool) => columns.filter(({ cells }) => cells[tool] === "error").length);
  const tools = [...refusals.keys()].sort((a, b) => (refusals[b] ?? 0) - (refusals[a] ?? 0));

  const row = (name: string, tool: number | null) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      ...ordered.map(({ id, label, column }) => {
        const kind = tool === null ? column && (column.request.length ? "error" : "fine") : column?.cells[tool];
        if (!kind) return element("td", {}, "…");
        const link = button(`chip ${kind}`, () => open(id, tool), WORDS[kind]);
        link.ariaLabel = `${name}, ${label}: ${WORDS[kind]}`;
        return element("td", {}, link);
      }),
    );

  const headings = ["Tool", ...ordered.map(({ label }) => label)].map((text) => element("th", { scope: "col" }, text));
  const body = element("tbody", {}, columns.some(({ request }) => request.length) && row("The request", null));
  const more = button("link", () => addRows(), "Show more tools");
  const addRows = () => {
    body.append(...tools.splice(0, ROWS_AT_A_TIME).map((tool) => row(toolName(report, tool), tool)));
    more.hidden = tools.length === 0;
  };
  addRows();
  const head = element("thead", {}, element("tr", {}, ...headings));
  return element("div", {}, element("table", { ariaLabel: "Tools by targets" }, head, body), more);
}
