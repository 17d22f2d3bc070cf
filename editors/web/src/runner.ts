import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { find } from "./dom";
import type { Output } from "./protocol";
import { attempt, type Session } from "./session";
import type { Settings } from "./settings";
import { Transcript } from "./transcript";

/** How long a server may take to stop a run. After that its worker is ended. */
const graceMs = 3000;

/** Run, Stop and the prompt, with the output that they lead to. */
export class Runner {
  private readonly transcript = new Transcript(find("transcript", HTMLElement));
  private readonly stopButton = find("stop", HTMLButtonElement);
  /** How many runs and evaluations have been asked for and have not ended. */
  private pending = 0;
  /** What the server is running: the program, an entry at the prompt, or nothing. */
  private current?: "program" | "entry";
  /** Whether the next run's start clears the output. */
  private isFresh = false;
  private watchdog?: number;

  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
    private readonly showOutput: () => void,
  ) {
    find("run", HTMLButtonElement).onclick = () => {
      this.run();
    };
    this.stopButton.onclick = () => {
      this.stop();
    };
    addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this[event.shiftKey ? "stop" : "run"]();
      }
    });
    // The editor would insert a line.
    session.use(Prec.high(keymap.of([{ key: "Mod-Enter", run: () => true, shift: () => true }])));
    connectPrompt((code) => {
      this.start("lectern.eval", { code });
    });

    session.output.listen((news) => {
      this.show(news);
    });
    session.opened.listen(() => {
      this.finish();
      this.transcript.clear();
    });
    session.ended.listen((reason) => {
      if (this.pending > 0) {
        this.transcript.remark("failure", reason);
      }
      this.finish();
    });
  }

  private run(): void {
    this.isFresh = true;
    this.start("lectern.run");
  }

  private start(command: string, fields = {}): void {
    const input = find("input", HTMLTextAreaElement).value;
    this.session.revive();
    this.showOutput();
    this.count(1);
    void attempt(this.session.command(command, { input, ...fields })).then(() => {
      this.count(-1);
    });
  }

  private count(change: number): void {
    this.pending += change;
    // A disabled button would drop the keyboard's focus.
    this.stopButton.ariaDisabled = String(this.pending === 0);
    document.body.classList.toggle("running", this.pending > 0);
  }

  private stop(): void {
    if (this.pending > 0) {
      void attempt(this.session.command("lectern.stop"));
    }
    if (this.current) {
      this.expectEndIn(0);
    }
  }

  /** A single long step, such as a huge multiplication, keeps the server from hearing anything. */
  private expectEndIn(ms: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.session.server.end("The program did not stop in time, so its interpreter was ended.");
      this.session.revive();
    }, ms + graceMs);
  }

  private finish(): void {
    clearTimeout(this.watchdog);
    this.current = undefined;
  }

  private show({ kind, text }: Output): void {
    switch (kind) {
      case "start":
        this.begin(text);
        break;
      case "output":
        this.transcript.print(text);
        break;
      case "note":
        this.transcript.remark("note", text);
        break;
      case "error":
        this.transcript.remark("failure", text);
        this.finish();
        break;
      case "result":
        if (text) {
          this.transcript.remark("value", `⇒ ${text}`);
        } else if (this.current === "program") {
          this.transcript.remark("note", "✓ finished");
        }
        this.finish();
    }
  }

  private begin(entry: string): void {
    this.current = entry ? "entry" : "program";
    if (entry) {
      this.transcript.remark("entry", `› ${entry}`);
    } else if (this.isFresh) {
      this.isFresh = false;
      this.transcript.clear();
    }
    this.expectEndIn(this.settings.timeLimitMs());
  }
}

/** Enter evaluates the prompt's text, and the arrow keys bring back earlier entries. */
function connectPrompt(evaluate: (code: string) => void): void {
  const prompt = find("prompt", HTMLInputElement);
  const entries: string[] = [];
  let shown = 0;
  find("prompt-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    if (prompt.value.trim()) {
      shown = entries.push(prompt.value);
      evaluate(prompt.value);
      prompt.value = "";
    }
  };
  prompt.onkeydown = (event) => {
    const next = shown + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (next >= 0 && next <= entries.length) {
      event.preventDefault();
      shown = next;
      prompt.value = entries[shown] ?? "";
    }
  };
}
