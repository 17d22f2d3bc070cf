import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  State,
  type InitializeParams,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { languages, outputNotification, type OutputEvent } from "./protocol";

/** The settings as the server is to see them. */
function settings() {
  const section = vscode.workspace.getConfiguration("lectern");
  return {
    runOnSave: vscode.workspace.isTrusted && section.get<boolean>("runOnSave"),
    timeout: section.get<number>("timeout"),
    maxMemory: section.get<number>("maxMemory"),
    parameterHints: section.get<boolean>("parameterHints"),
  };
}

class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { lecternOutput: true };
  }
}

/** The language server, across restarts. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("lectern server", { log: true });
  private readonly output = new vscode.EventEmitter<OutputEvent>();
  private readonly state = new vscode.EventEmitter<State>();
  private client: Promise<Client | undefined> = Promise.resolve(undefined);

  readonly onOutput = this.output.event;
  readonly onState = this.state.event;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(
      this.log,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.sendSettings()),
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (change.affectsConfiguration("lectern.path")) {
          this.restart();
        } else if (change.affectsConfiguration("lectern")) {
          await this.sendSettings();
        }
      }),
    );
  }

  /** Starts the server, after stopping any that runs. */
  restart(): void {
    this.client = this.stop()
      .then(() => this.start())
      .catch((error: unknown) => {
        this.state.fire(State.Stopped);
        void vscode.window.showErrorMessage(error instanceof Error ? error.message : String(error));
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
    const client = await this.client;
    if (!client?.isRunning()) {
      throw new Error('The lectern server is not running. Try "lectern: Restart Server".');
    }
    const uri = client.code2ProtocolConverter.asUri(document);
    const params = { command, arguments: [{ uri, ...fields }] };
    return (await client.sendRequest(ExecuteCommandRequest.type, params)) as Answer;
  }

  private async start(): Promise<Client> {
    const client = new Client(
      "lectern",
      { command: await findBinary(this.context), args: ["lsp"] },
      {
        documentSelector: languages.map((language) => ({ language })),
        outputChannel: this.log,
        initializationOptions: settings,
        // Asking for the section must not get round the rule on trust.
        middleware: { workspace: { configuration: ({ items }) => items.map(settings) } },
      },
    );
    client.onNotification(outputNotification, (event) => {
      this.output.fire(event);
    });
    client.onDidChangeState(({ newState }) => {
      this.state.fire(newState);
    });
    await client.start();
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
