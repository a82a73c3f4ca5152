import { byId } from "./dom";

const tabs = [...byId("tabs").querySelectorAll("button")];
const panelOf = (tab: HTMLElement) => byId(tab.getAttribute("aria-controls") ?? "");

export function setUpTabs(shown: () => void): void {
  tabs.forEach((tab, index) => {
    tab.onclick = () => {
      for (const other of tabs) {
        other.ariaSelected = String(other === tab);
        other.tabIndex = other === tab ? 0 : -1;
        panelOf(other).hidden = other !== tab;
      }
      shown();
    };
    tab.onkeydown = ({ key }) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
      const next = step && tabs.at((index + step) % tabs.length);
      if (next) {
        next.click();
        next.focus();
      }
    };
  });
}
