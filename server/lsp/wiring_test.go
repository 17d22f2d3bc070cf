package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os/exec"
	"strings"
	"testing"

	"lectern/internal/test/lsptest"
	"lectern/internal/test/testenv"
)

func TestEachRequestSeesTheEditsBeforeIt(t *testing.T) {
	e := start(t)
	d := e.lox("var v0;")
	var ids []int
	for i := range 2000 {
		// Each edit fits only the text that the one before left.
		d.Edit(span(0, 5, 0, 5+len(fmt.Sprint(i))), fmt.Sprint(i+1))
		ids = append(ids, e.Send("textDocument/hover", d.At(0, 4)))
	}
	for i, id := range ids {
		contains(t, string(e.Reply(id).Result), fmt.Sprintf(`v%d\n`, i+1))
	}

	newest := 0
	for newest < d.Version {
		version := lsptest.Decode[struct{ Version int }](t, e.Await("textDocument/publishDiagnostics").Params).Version
		if version <= newest {
			t.Fatalf("diagnostics of version %d came after those of %d", version, newest)
		}
		newest = version
	}
}

func TestAPanicFailsOneMessage(t *testing.T) {
	e := connect(t, func(s *server) {
		s.routes.notifications["test/notification"] = func([]byte) error { panic("in a notification") }
		s.routes.requests["test/early"] = func(context.Context, []byte) (work, error) { panic("on the loop") }
		s.routes.requests["test/late"] = func(context.Context, []byte) (work, error) {
			return func() (any, error) { panic("off the loop") }, nil
		}
	})
	e.Initialize(nil)
	e.Notify("test/notification", nil)
	contains(t, refused(t, e.Ask("test/early", nil), internalErrorCode), "on the loop")
	contains(t, refused(t, e.Ask("test/late", nil), internalErrorCode), "off the loop")
	contains(t, e.hover(e.lox("var alive;"), 0, 4), "alive")
	contains(t, e.log.take(), "in a notification", "on the loop", "off the loop", "wiring_test.go")
}

func TestMalformedMessagesChangeNothing(t *testing.T) {
	e := start(t)
	d := e.lox("var kept;")
	for _, params := range []any{
		nil, 7, []any{}, object{},
		d.Params(),
		d.Params("position", "here"),
		d.Params("position", object{"line": 0}),
		d.At(-1, 0),
		object{"textDocument": object{"uri": 7}, "position": span(0, 0, 0, 0).Start},
		(&lsptest.Document{URI: "untitled:never-opened"}).At(0, 0),
	} {
		refused(t, e.Ask("textDocument/hover", params), invalidParamsCode)
	}
	for _, params := range []object{
		{"command": "lectern.run"},
		{"command": "lectern.run", "arguments": []any{7}},
		{"command": "lectern.run", "arguments": []any{object{}}},
		d.Command("lectern.nothing"),
		d.Command("lectern.eval"),
		d.Command("lectern.eval", "code", 7),
		d.Command("lectern.eval", "range", span(0, 5, 0, 1)),
		d.Command("lectern.show", "view", "soul"),
	} {
		refused(t, e.Ask(executeCommand, params), invalidParamsCode)
	}
	refused(t, e.Ask("textDocument/moniker", d.At(0, 0)), methodNotFoundCode)
	refused(t, e.Ask("$/cancelRequest", object{"id": 1}), methodNotFoundCode)

	e.SendRaw(nil, `{"jsonrpc": "2.0", "method`)
	refused(t, e.Reply(nil), parseErrorCode)
	e.SendRaw("bad", `{"jsonrpc": "2.0", "id": "bad", "method": 7}`)
	refused(t, e.Reply("bad"), invalidRequestCode)

	e.Notify("unknown/notification", object{})
	e.Notify("$/cancelRequest", 7)
	e.Notify("textDocument/didOpen", d.Params())
	e.Notify("textDocument/didChange", d.Params("contentChanges", 7))
	d.Change(object{"range": "all", "text": ""})
	d.Change(object{"text": ""}, object{"range": span(0, 5, 0, 1), "text": ""})
	contains(t, e.hover(d, 0, 4), "kept")
}

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	d := e.lox("var early;")
	refused(t, e.Ask("textDocument/hover", d.At(0, 4)), notInitializedCode)
	e.Initialize(nil)
	refused(t, e.Ask("initialize", object{"capabilities": object{}}), invalidRequestCode)
	refused(t, e.Ask("textDocument/hover", d.At(0, 4)), invalidParamsCode)

	equal(t, string(e.Ask("shutdown", nil).Result), "null")
	refused(t, e.Ask("textDocument/hover", d.At(0, 4)), invalidRequestCode)
	e.Notify("exit", nil)
	equal(t, <-e.served, nil)
}

func TestExitWithoutShutdown(t *testing.T) {
	e := start(t)
	e.Notify("exit", nil)
	equal(t, errors.Is(<-e.served, ErrNoShutdown), true)
}

// Wine can deadlock when a process ends in the middle of a read.
func TestNothingIsReadAfterExit(t *testing.T) {
	const exit = `{"jsonrpc": "2.0", "method": "exit"}`
	frame := fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(exit), exit)
	rest := strings.NewReader(frame)
	s := newServer(t.Context(), Options{Log: slog.New(slog.DiscardHandler)})
	err := s.serve(io.MultiReader(strings.NewReader(frame), rest), io.Discard)
	equal(t, errors.Is(err, ErrNoShutdown), true)
	<-s.conn.Done()
	equal(t, rest.Len(), len(frame))
}

func TestRequestsBeforeTheEndOfInputAreAnswered(t *testing.T) {
	for range 50 {
		e := connect(t)
		initialize := e.Send("initialize", object{"capabilities": object{}})
		endless := e.Send(executeCommand, e.lox("while (true) {}").Command("lectern.run"))
		e.HangUp()
		contains(t, string(e.Reply(initialize).Result), "capabilities")
		contains(t, string(e.Reply(endless).Result), "interrupted")
		equal(t, <-e.served, nil)
	}
}

func TestExitWhenTheEditorsProcessEnds(t *testing.T) {
	t.Parallel()
	process := exec.Command(testenv.Program(t, "sleep"), "60")
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	e := start(t, object{"processId": process.Process.Pid})
	contains(t, e.hover(e.lox("var alive;"), 0, 4), "alive")
	if err := process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = process.Wait()
	e.AwaitEnd()
}
