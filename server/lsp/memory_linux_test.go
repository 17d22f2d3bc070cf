package lsp

import (
	"testing"

	"lectern/internal/test/lsptest"
)

func TestTheProcessKeepsToTheMemoryLimit(t *testing.T) {
	e, command := startBinary(t)
	e.Notify("workspace/didChangeConfiguration", object{"settings": object{section: object{"timeout": 600}}})
	d := e.lox(`var s = "x"; while (true) { s = s + s; print s; }`)
	equal(t, e.run(d).Error.Code, "out-of-memory")

	const serverItself = 48 << 20
	peak, err := lsptest.PeakMemory(command.Process)
	equal(t, err, nil)
	if peak > defaultSettings().maxMemory+serverItself {
		t.Errorf("the server took %d MiB", peak>>20)
	}
}
