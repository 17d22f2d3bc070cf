import { find } from "./dom";
import type { Session } from "./session";
import * as storage from "./storage";

/** Returns a menu whose choice is saved under its id. */
function savedMenu(id: string, changed: () => void): HTMLSelectElement {
  const menu = find(id, HTMLSelectElement);
  const saved = storage.read(id);
  menu.value = Array.from(menu.options).find(({ value }) => value === saved)?.value ?? menu.value;
  menu.onchange = () => {
    storage.write(id, menu.value);
    changed();
  };
  return menu;
}

/** The theme, and the limits of a run. */
export class Settings {
  private readonly theme = savedMenu("theme", this.apply.bind(this));
  private readonly timeout = savedMenu("timeout", this.apply.bind(this));
  private readonly maxMemory = savedMenu("maxMemory", this.apply.bind(this));

  constructor(private readonly session: Session) {
    this.apply();
    session.started.listen(this.apply.bind(this));
  }

  timeLimitMs(): number {
    return Number(this.timeout.value) * 1000;
  }

  private apply(): void {
    document.documentElement.dataset.theme = this.theme.value;
    const lectern = { timeout: +this.timeout.value, maxMemory: +this.maxMemory.value };
    const { client } = this.session.server;
    client.notification("workspace/didChangeConfiguration", { settings: { lectern } });
  }
}
