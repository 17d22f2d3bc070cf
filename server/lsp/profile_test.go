package lsp

import (
	"regexp"
	"strings"
	"testing"

	"lectern/internal/test/lsptest"
)

const dimsCode = `{"textDocument": {"publishDiagnostics": {"tagSupport": {"valueSet": [1]}}}, "experimental": {"lecternOutput": true}}`

// dimmed returns the ranges of the hints in the last diagnostics that have come.
func (e *editor) dimmed() (ranges []string) {
	e.t.Helper()
	published := e.Drain("textDocument/publishDiagnostics")
	for _, d := range lsptest.Decode[struct{ Diagnostics []lsptest.Diagnostic }](e.t, published[len(published)-1].Params).Diagnostics {
		if d.Severity == 4 {
			ranges = append(ranges, d.Range.String())
		}
	}
	return ranges
}

var share = regexp.MustCompile(`\d+% `)

// counts returns a document's hints without the shares, which differ from run to run.
func counts(d *lsptest.Document) []string {
	return each(d.Hints(), func(hint string) string { return share.ReplaceAllString(hint, "") })
}

func TestProfileCountsAndDims(t *testing.T) {
	e := start(t, withCapabilities(dimsCode))
	d := e.lox(`for (var i = 0; i < 1200; i = i + 1) {
  if (i < 0) {
    print 1;
    print 2;
    // no code
    print 3;
  }
}
print getc();`)
	profile := func() {
		t.Helper()
		equal(t, e.command(d, "lectern.profile", "input", "a").Output, "97\n")
		equal(t, counts(d), []string{"0:38 [1,201×]", "1:14 [1,200×]", "2:12 [0×]", "3:12 [0×]", "5:12 [0×]", "8:13 [1×]  97"})
		equal(t, e.dimmed(), []string{span(2, 4, 3, 12).String(), span(5, 4, 5, 12).String()})
	}

	profile()
	e.command(d, "lectern.reset")
	equal(t, len(d.Hints())+len(e.dimmed()), 0)

	profile()
	e.run(d)
	equal(t, d.Hints(), []string{"8:13 -1"})
	equal(t, len(e.dimmed()), 0)

	profile()
	d.Edit(span(4, 9, 4, 9), "x")
	equal(t, len(d.Hints())+len(d.Diagnostics()), 0)
}

// Only the run that is sampled can tell the shares, so this also shows that it gets the input.
func TestProfileShowsSharesAfterATimeOut(t *testing.T) {
	for seconds := 0.2; seconds < 30; seconds *= 2 {
		params := withCapabilities(dimsCode)
		params["initializationOptions"] = object{"timeout": seconds}
		e := start(t, params)
		d := e.lox("if (getc() == 97)\n  while (true) {}\nprint 1;")
		equal(t, e.command(d, "lectern.profile", "input", "a").Error.Code, "timeout")
		if hints := strings.Join(d.Hints(), "\n"); regexp.MustCompile(`1:17 \[(9\d|100)% [\d,]+×\]\n2:8 \[0×\]$`).MatchString(hints) {
			contains(t, e.awaitEvent("note").Text, "Profile: ", "while (true) {}")
			return
		}
	}
	t.Error("the loop never got its share")
}

func TestStopEndsBothRunsOfAProfile(t *testing.T) {
	params := withCapabilities(dimsCode)
	params["initializationOptions"] = object{"timeout": 600}
	e := start(t, params)
	d := e.lox("print 1;\nwhile (true) {}")
	id := e.Send(executeCommand, d.Command("lectern.profile"))
	e.awaitEvent("output")
	e.command(d, "lectern.stop")
	equal(t, lsptest.Result[runAnswer](t, e.Reply(id)).Error.Code, "interrupted")
	equal(t, counts(d)[0], "0:8 [1×]  1")
}
