package lsp

import (
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"lectern/internal/test/lsptest"
)

type object = lsptest.Object

var span = lsptest.Span

const executeCommand = "workspace/executeCommand"

// An editor is a client of a server in this process.
type editor struct {
	*lsptest.Client
	t            *testing.T
	capabilities object
	log          *lockedBuffer
	// served gives what the server returned.
	served chan error
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

// take empties the buffer.
func (b *lockedBuffer) take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.text.Reset()
	return b.text.String()
}

// connect starts a server, after adjust has seen it. A panic in it fails the test.
func connect(t *testing.T, adjust ...func(*server)) *editor {
	t.Helper()
	pipe := func() (io.ReadCloser, io.WriteCloser) {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close() })
		return r, w
	}
	serverIn, clientOut := pipe()
	clientIn, serverOut := pipe()
	e := &editor{Client: lsptest.Connect(t, clientIn, clientOut), t: t, log: &lockedBuffer{}, served: make(chan error, 1)}
	s := newServer(t.Context(), Options{Version: "test", Log: slog.New(slog.NewTextHandler(e.log, nil))})
	for _, f := range adjust {
		f(s)
	}
	go func() {
		defer serverOut.Close()
		e.served <- s.serve(serverIn, serverOut)
	}()
	t.Cleanup(func() {
		e.HangUp()
		if log := e.log.take(); strings.Contains(log, "msg=panic") {
			t.Errorf("the server panicked:\n%s", log)
		}
	})
	return e
}

// start connects and initializes, with further parameters if any.
func start(t *testing.T, params ...object) *editor {
	t.Helper()
	e := connect(t)
	e.capabilities = e.Initialize(append(params, nil)[0])
	return e
}

func withCapabilities(text string) object { return object{"capabilities": json.RawMessage(text)} }

func withSettings(settings object) object { return object{"initializationOptions": settings} }

func (e *editor) lox(text string) *lsptest.Document {
	return e.Open("file:///course/main.lox", "lox", text)
}

// ask sends a request about a document, and returns its result.
func ask[T any](e *editor, method string, params object) T {
	e.t.Helper()
	return lsptest.Result[T](e.t, e.Ask("textDocument/"+method, params))
}

func (e *editor) hover(d *lsptest.Document, line, column int) string {
	e.t.Helper()
	return ask[struct{ Contents struct{ Value string } }](e, "hover", d.At(line, column)).Contents.Value
}

// ranges returns the ranges of an answer that is a list of things that have one.
func (e *editor) ranges(method string, params object) (ranges []string) {
	e.t.Helper()
	for _, found := range ask[[]lsptest.Location](e, method, params) {
		ranges = append(ranges, found.Range.String())
	}
	return ranges
}

type textEdit struct {
	Range   lsptest.Range
	NewText string
}

func describeEdits(edits []textEdit) []string {
	return each(edits, func(edit textEdit) string { return edit.Range.String() + " " + edit.NewText })
}

// everyRequest returns a request of each kind that the server offers on a document.
func everyRequest(d *lsptest.Document, line, column int) map[string]object {
	here, onwards := span(line, column, line, column), span(line, column, line+9, 0)
	requests := map[string]object{
		"references":           d.At(line, column, "context", object{"includeDeclaration": true}),
		"rename":               d.At(line, column, "newName", "renamed"),
		"selectionRange":       d.Params("positions", []any{here.Start}),
		"codeAction":           d.Params("range", here, "context", object{"diagnostics": []any{}}),
		"inlineValue":          d.Params("range", onwards, "context", object{"frameId": 1, "stoppedLocation": here}),
		"inlayHint":            d.Params("range", onwards),
		"semanticTokens/range": d.Params("range", onwards),
		"rangeFormatting":      d.Params("range", onwards, "options", object{"tabSize": 2, "insertSpaces": true}),
		"onTypeFormatting":     d.At(line, column, "ch", "\n", "options", object{"tabSize": 2, "insertSpaces": true}),
		"formatting":           d.Params("options", object{"tabSize": 2, "insertSpaces": true}),
	}
	for _, method := range strings.Fields("hover definition implementation documentHighlight completion signatureHelp prepareRename prepareCallHierarchy prepareTypeHierarchy") {
		requests[method] = d.At(line, column)
	}
	for _, method := range strings.Fields("documentSymbol foldingRange semanticTokens/full codeLens") {
		requests[method] = d.Params()
	}
	return requests
}

// everyAnswer returns the replies to everyRequest, without the document's URI.
func (e *editor) everyAnswer(d *lsptest.Document, line, column int) map[string]string {
	e.t.Helper()
	answers := map[string]string{}
	for method, params := range everyRequest(d, line, column) {
		reply := e.Ask("textDocument/"+method, params)
		answers[method] = strings.ReplaceAll(string(reply.Result), `"`+d.URI+`"`, "URI")
		if reply.Error != nil {
			equal(e.t, reply.Error.Code, requestFailedCode)
			answers[method] = reply.Error.Message
		}
	}
	return answers
}

// The protocol's error codes.
const (
	parseErrorCode     = -32700
	invalidRequestCode = -32600
	methodNotFoundCode = -32601
	invalidParamsCode  = -32602
	internalErrorCode  = -32603
	notInitializedCode = -32002
	cancelledCode      = -32800
	requestFailedCode  = -32803
)

func refused(t *testing.T, reply lsptest.Message, code int) string {
	t.Helper()
	if reply.Error == nil || reply.Error.Code != code {
		t.Fatalf("got the result %s and the error %+v, want the error %d", reply.Result, reply.Error, code)
	}
	return reply.Error.Message
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in %.2000q", part, text)
		}
	}
}
