import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  State,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { Client } from "./client";
import { isProgram } from "./languages";
import { messageOf, showErrorWithButton, showingFailure } from "./messages";
import { outputNotification, type OutputEvent } from "./protocol";
import type { Saves } from "./saving";
import { TypingEdits } from "./typing";

/** The settings as the server is to see them. */
function settings() {
  const section = vscode.workspace.getConfiguration("lectern");
  return {
    runOnSave: vscode.workspace.isTrusted && section.get<boolean>("runOnSave"),
    compareWith: vscode.workspace.isTrusted ? section.get<string>("compareWith") : "",
    timeout: section.get<number>("timeout"),
    maxMemory: section.get<number>("maxMemory"),
    parameterHints: section.get<boolean>("parameterHints"),
  };
}

/** One of the server's commands, which has just been sent. */
interface SentCommand {
  command: string;
  answer: Promise<unknown>;
}

/** The language server, across restarts. It starts when the first program is opened. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("lectern server", { log: true });
  private readonly output = new vscode.EventEmitter<OutputEvent>();
  private readonly state = new vscode.EventEmitter<State>();
  private readonly commands = new vscode.EventEmitter<SentCommand>();
  private readonly typing = new TypingEdits();
  /** Undefined until the first start. It resolves to undefined if the start has failed. */
  private client: Promise<Client | undefined> | undefined;

  readonly onOutput = this.output.event;
  readonly onState = this.state.event;
  readonly onCommand = this.commands.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly saves: Saves,
  ) {
    const startFor = (document: vscode.TextDocument) => {
      if (!this.client && isProgram(document)) {
        this.restart();
      }
    };
    context.subscriptions.push(
      this.log,
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (this.client && change.affectsConfiguration("lectern.path")) {
          this.restart();
        } else if (change.affectsConfiguration("lectern")) {
          await this.sendSettings();
        }
      }),
    );
    vscode.workspace.textDocuments.forEach(startFor);
  }

  /** Starts the server, after stopping any that runs. */
  restart(): void {
    this.client = this.stop()
      .then(() => this.start())
      .catch((error: unknown) => {
        this.state.fire(State.Stopped);
        void showErrorWithButton(messageOf(error), {
          title: "Open Setting",
          command: "workbench.action.openSettings",
          arguments: ["lectern.path"],
        });
        return undefined;
      });
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // A server that hangs or has died cannot stop politely, and is killed all the same.
    await client?.dispose().catch((error: unknown) => {
      this.log.warn("The server did not stop cleanly.", error);
    });
  }

  /** Sends one of the server's commands for a document, and returns its answer. */
  async execute<Answer>(command: string, document: vscode.Uri, fields = {}): Promise<Answer> {
    const uri = (await this.runningClient()).code2ProtocolConverter.asUri(document);
    return (await this.send(command, [{ uri, ...fields }])) as Answer;
  }

  private async send(command: string, args: unknown[]): Promise<unknown> {
    const client = await this.runningClient();
    const answer = client.sendRequest(ExecuteCommandRequest.type, { command, arguments: args });
    this.commands.fire({ command, answer });
    try {
      return await answer;
    } catch (error) {
      // What the library says of a lost connection would mean nothing to a user.
      throw client.isRunning()
        ? error
        : new Error("The lectern server stopped before it answered.");
    }
  }

  private async runningClient(): Promise<Client> {
    const client = await this.client;
    if (!client?.isRunning()) {
      throw new Error('The lectern server is not running. Try "lectern: Restart Server".');
    }
    return client;
  }

  private async start(): Promise<Client> {
    const client = new Client(await findBinary(this.context), {
      outputChannel: this.log,
      initializationOptions: settings,
      middleware: {
        // Asking for the section must not get round the rule on trust.
        workspace: { configuration: ({ items }) => items.map(settings) },
        didSave: async (document, next) => {
          if (this.saves.wasAskedFor(document)) {
            await next(document);
          }
        },
        provideOnTypeFormattingEdits: (document, position, key, options, _token, next) => {
          const { token } = new vscode.CancellationTokenSource(); // the next key cancels VS Code's
          this.typing.afterKey(document, position.line, key, () =>
            next(document, position, key, options, token),
          );
          return [];
        },
        // Code lenses and code actions come this way.
        executeCommand: (command, args) => showingFailure(() => this.send(command, args)),
      },
    });
    client.onNotification(outputNotification, (event) => {
      this.output.fire(event);
    });
    client.onDidChangeState(({ newState }) => {
      this.state.fire(newState);
    });
    await client.start().catch(() => {
      // The client has logged the cause and told the user.
    });
    return client;
  }

  private async sendSettings(): Promise<void> {
    const client = await this.client;
    if (client?.isRunning()) {
      const params = { settings: { lectern: settings() } };
      await client.sendNotification(DidChangeConfigurationNotification.type, params);
    }
  }
}
