import { find } from "./dom";

/** A row of tabs, which the arrow keys move along. */
export class Tabs {
  private readonly tabs = Array.from(find("tabs", HTMLElement).querySelectorAll("button"));
  selected = "output";

  constructor(private readonly changed: (name: string) => void) {
    for (const tab of this.tabs) {
      tab.onclick = () => {
        this.select(tab.name);
      };
      tab.onkeydown = (event) => {
        const shown = this.tabs.filter(({ hidden }) => !hidden);
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
        if (next) {
          next.focus();
          this.select(next.name);
        }
      };
    }
  }

  select(name: string): void {
    this.selected = name;
    for (const tab of this.tabs) {
      tab.ariaSelected = String(tab.name === name);
      tab.tabIndex = tab.name === name ? 0 : -1;
    }
    find("output", HTMLElement).hidden = name !== "output";
    find("stage", HTMLElement).hidden = name === "output";
    this.changed(name);
  }

  /** Shows or hides a tab that only some languages have. */
  offer(name: string, isOffered: boolean): void {
    for (const tab of this.tabs.filter((tab) => tab.name === name)) {
      tab.hidden = !isOffered;
    }
    if (!isOffered && this.selected === name) {
      this.select("output");
    }
  }
}
