package lsptest

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"testing"
)

// Start runs a server's command, which is killed when the test ends.
func Start(t testing.TB, command *exec.Cmd) *Client {
	t.Helper()
	out, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	in, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return Connect(t, in, out)
}

// Capabilities are those of an editor that can do all that lectern has a use for.
const Capabilities = `{
	"experimental": {"lecternOutput": true},
	"window": {"workDoneProgress": true},
	"workspace": {"configuration": true, "inlayHint": {"refreshSupport": true}},
	"textDocument": {
		"publishDiagnostics": {"versionSupport": true, "relatedInformation": true, "tagSupport": {"valueSet": [1]}},
		"hover": {"contentFormat": ["markdown"]},
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
		"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"rename": {"prepareSupport": true},
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
	}
}`

// Initialize opens the session, with [Capabilities] unless the parameters have
// others, and returns the server's.
func (c *Client) Initialize(params Object) Object {
	c.t.Helper()
	all := Object{"processId": nil, "rootUri": nil, "capabilities": json.RawMessage(Capabilities)}
	for name, value := range params {
		all[name] = value
	}
	result := Result[struct{ Capabilities Object }](c.t, c.Ask("initialize", all))
	c.Notify("initialized", Object{})
	return result.Capabilities
}

// A Position is a line and a column, from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// A Range is written as "0:4-0:5".
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Span returns a range.
func Span(line, column, endLine, endColumn int) Range {
	return Range{Position{line, column}, Position{endLine, endColumn}}
}

func (r Range) String() string {
	return fmt.Sprintf("%d:%d-%d:%d", r.Start.Line, r.Start.Character, r.End.Line, r.End.Character)
}

// A Location is a range in a document.
type Location struct {
	URI   string
	Range Range
}

// A Diagnostic is one problem in a document.
type Diagnostic struct {
	Range              Range
	Severity           int
	Code               any
	Message            string
	Tags               []int
	RelatedInformation []struct {
		Location Location
		Message  string
	}
}

// A Document is one that the client has opened.
type Document struct {
	client  *Client
	URI     string
	Version int
}

// Open opens a document.
func (c *Client) Open(uri, languageID, text string) *Document {
	c.Notify("textDocument/didOpen", Object{"textDocument": Object{"uri": uri, "languageId": languageID, "version": 1, "text": text}})
	return &Document{c, uri, 1}
}

// Params returns the parameters of a message about the document, with further
// names and values in pairs.
func (d *Document) Params(pairs ...any) Object {
	return with(Object{"textDocument": Object{"uri": d.URI}}, pairs)
}

func with(object Object, pairs []any) Object {
	for i := 0; i < len(pairs); i += 2 {
		object[pairs[i].(string)] = pairs[i+1]
	}
	return object
}

// At is [Document.Params] for a position.
func (d *Document) At(line, column int, pairs ...any) Object {
	return with(d.Params("position", Position{line, column}), pairs)
}

// Command returns the parameters of a command on the document.
func (d *Document) Command(name string, pairs ...any) Object {
	return Object{"command": name, "arguments": []any{with(Object{"uri": d.URI}, pairs)}}
}

// Change sends changes as the next version.
func (d *Document) Change(changes ...Object) {
	d.Version++
	d.client.Notify("textDocument/didChange", Object{"textDocument": Object{"uri": d.URI, "version": d.Version}, "contentChanges": changes})
}

// Edit replaces a range.
func (d *Document) Edit(r Range, text string) { d.Change(Object{"range": r, "text": text}) }

// Save says that the document was saved.
func (d *Document) Save() { d.client.Notify("textDocument/didSave", d.Params()) }

// Close closes the document.
func (d *Document) Close() { d.client.Notify("textDocument/didClose", d.Params()) }

// Diagnostics waits for the next ones of the current version, and drops those
// of other versions and documents on the way.
func (d *Document) Diagnostics() []Diagnostic {
	d.client.t.Helper()
	for {
		published := Decode[struct {
			URI         string
			Version     *int
			Diagnostics []Diagnostic
		}](d.client.t, d.client.Await("textDocument/publishDiagnostics").Params)
		if published.URI == d.URI && (published.Version == nil || *published.Version == d.Version) {
			return published.Diagnostics
		}
	}
}

// Hints returns the labels of the document's inlay hints, as "LINE:COLUMN LABEL".
func (d *Document) Hints() (labels []string) {
	d.client.t.Helper()
	reply := d.client.Ask("textDocument/inlayHint", d.Params("range", Span(0, 0, 1<<30, 0)))
	for _, hint := range Result[[]struct {
		Position Position
		Label    string
	}](d.client.t, reply) {
		labels = append(labels, fmt.Sprintf("%d:%d %s", hint.Position.Line, hint.Position.Character, hint.Label))
	}
	return labels
}
