//go:build js

// Command lectern-wasm is the language server of the playground, editors/web.
// It runs in a worker, and talks through the MessagePort that the worker has put
// in the global lecternPort. Each message is the JSON of one LSP message, with no header.
package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"syscall/js"

	"lectern/server/lsp"
)

// version is set by the linker.
var version = "devel"

// header is what the server reads and writes before each message.
const header = "Content-Length: %d\r\n\r\n"

func main() {
	port := js.Global().Get("lecternPort")
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	if err := lsp.Serve(context.Background(), readerOf(port), writerTo(port), lsp.Options{Version: version, Log: log}); err != nil {
		log.Error("the server has ended", "error", err)
	}
}

// readerOf returns a port's messages as a stream.
func readerOf(port js.Value) io.Reader {
	stream, in := io.Pipe()
	port.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data").String()
		_, _ = fmt.Fprintf(in, header+"%s", len(message), message) // the pipe is never closed
		return nil
	}))
	return stream
}

// writerTo returns a stream whose messages are posted to a port.
func writerTo(port js.Value) io.Writer {
	out, stream := io.Pipe()
	go func() { out.CloseWithError(post(port, bufio.NewReader(out))) }()
	return stream
}

func post(port js.Value, stream *bufio.Reader) error {
	for {
		var length int
		if _, err := fmt.Fscanf(stream, header, &length); err != nil {
			return err
		}
		message := make([]byte, length)
		if _, err := io.ReadFull(stream, message); err != nil {
			return err
		}
		port.Call("postMessage", string(message))
	}
}
