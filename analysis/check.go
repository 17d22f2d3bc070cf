package analysis

import (
	"slices"
	"sync"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/infer"
	"lectern/analysis/lint"
)

// checked holds what a run does not need, and so is worked out on demand.
type checked struct {
	typesOnce, diagnosticsOnce sync.Once

	types       *infer.Result
	diagnostics []diag.Diagnostic
}

// Types returns what the file's expressions can be.
func (f *File) Types() *infer.Result {
	types := f.startTypes()
	types.Wait()
	return types
}

func (f *File) startTypes() *infer.Result {
	c := &f.checked
	c.typesOnce.Do(func() { c.types = infer.Infer(f.assumed.Language, f.Tree, f.Names, f.assumed) })
	return c.types
}

// Diagnostics returns the file's errors and warnings, in order. Callers must not change them.
func (f *File) Diagnostics() []diag.Diagnostic {
	c := &f.checked
	c.diagnosticsOnce.Do(func() {
		c.diagnostics = lint.Check(lint.Facts{
			Language: f.assumed.Language, Environment: f.assumed, Tree: f.Tree, Names: f.Names, Types: f.startTypes(),
		})
		c.diagnostics = slices.DeleteFunc(c.diagnostics, f.isIgnored)
	})
	return c.diagnostics
}

func (f *File) isIgnored(d diag.Diagnostic) bool {
	return (d.Severity == diag.Warning || d.Code == foreign.Code) && slices.Contains(f.Language.Ignored, d.Code)
}
