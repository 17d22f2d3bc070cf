import {
  LanguageClient,
  RevealOutputChannelOn,
  type InitializeParams,
  type LanguageClientOptions,
} from "vscode-languageclient/node";
import { languages } from "./languages";
import { showErrorWithButton } from "./messages";

/** The client library, set up so that the protocol's errors go to the log and not to the user. */
export class Client extends LanguageClient {
  private showingStop = false;

  constructor(binary: string, options: LanguageClientOptions) {
    super(
      "lectern",
      { command: binary, args: ["lsp"] },
      {
        ...options,
        documentSelector: languages.map((language) => ({ language })),
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
      },
    );
  }

  /** The library forces a notification, with a stack trace, when it gives up on the server. */
  override error(message: string, data?: unknown, show?: boolean | "force"): void {
    super.error(message, data, false);
    // It does so for each attempt to start, and VS Code hides a burst of notifications.
    if (show === "force" && !this.showingStop) {
      this.showingStop = true;
      void showErrorWithButton(
        'The lectern server has stopped. Its log is "lectern server" in the Output panel.',
        { title: "Restart Server", command: "lectern.restartServer" },
      ).finally(() => {
        this.showingStop = false;
      });
    }
  }

  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { lecternOutput: true };
  }
}
