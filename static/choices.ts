// The target and options: in the form, in the address and in localStorage. Never the text.
import { byId, element } from "./dom";
import { type Choices, SWITCHES, type Switch } from "./protocol";

const STORAGE_KEY = "tool-converter:choices:v1";
const form = byId<HTMLFormElement>("choices");
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

function saved(): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return {};
  }
}

function load(): void {
  const address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const isComplete = CATALOG.targets.some(({ id }) => id === address.to);
  const given: Record<string, unknown> = isComplete ? address : { ...saved(), ...address, to: saved().to };
  const pick = (offered: { id: string }[], wanted: unknown) =>
    (offered.find(({ id }) => id === wanted) ?? offered[0])?.id;
  field("target").value = pick(CATALOG.targets, given.to) ?? "";
  field("language").value = pick(CATALOG.languages, given.language) ?? "";
  for (const name of SWITCHES) field(name).checked = given[name] === true || given[name] === "1";
  showInAddress();
}

function showInAddress(): void {
  const choices = current();
  const address = new URLSearchParams({ to: choices.to });
  for (const name of SWITCHES) if (choices[name]) address.set(name, "1");
  if (choices.language !== CATALOG.languages[0]?.id) address.set("language", choices.language);
  history.replaceState(null, "", `#${address}`);
  byId("more").classList.toggle("in-use", byId("more").querySelector(":checked") !== null);
}

function save(): void {
  showInAddress();
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(current()));
  } catch {
    // Storage is blocked or full. The address still carries the choices.
  }
}

export function current(): Choices {
  const switches = Object.fromEntries(SWITCHES.map((name) => [name, field(name).checked]));
  return { to: field("target").value, language: field("language").value, ...(switches as Record<Switch, boolean>) };
}

export function turnOn(name: Switch): void {
  field(name).click();
}

export function labelOf(name: Switch): string {
  return field(name).parentElement?.textContent?.trim() ?? name;
}

export function chooseTarget(id: string): void {
  form.querySelector<HTMLInputElement>(`input[value="${id}"]`)?.click();
}

export function setUp(changed: () => void): void {
  for (const { id, label, hint } of CATALOG.targets) {
    const radio = element("input", { type: "radio", name: "target", value: id });
    byId("targets").append(
      element("label", { title: hint }, radio, label, element("span", { className: "badge", id: `badge-${id}` })),
    );
  }
  byId("language").append(...CATALOG.languages.map(({ id, label }) => new Option(label, id)));
  load();
  for (const control of [form, byId("language")]) {
    control.addEventListener("change", () => {
      save();
      changed();
    });
  }
  form.onsubmit = (event) => event.preventDefault();
  addEventListener("hashchange", () => {
    load();
    changed();
  });
  const more = byId<HTMLDetailsElement>("more");
  addEventListener("click", ({ target }) => {
    if (!more.contains(target as Node)) more.open = false;
  });
  more.onchange = () => {
    more.open = false;
    more.querySelector("summary")?.focus();
  };
  more.onkeydown = ({ key }) => {
    if (key === "Escape") more.open = false;
  };
}
