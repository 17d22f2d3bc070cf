package view_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/internal/test/testenv"
	"lectern/interp/view"
)

// What the views say is tested through the command line, in cmd/lectern.

func TestEveryViewOfDamagedText(t *testing.T) {
	for _, stored := range testenv.Files(t, "examples") {
		language, _ := analysis.LanguageOf(stored.Name)
		for cut := 0; cut < len(stored.Text); cut += 7 {
			for _, text := range []string{stored.Text[:cut], stored.Text[:cut] + "\x1b" + stored.Text[cut+1:]} {
				for _, stage := range view.Stages {
					for _, format := range stage.Formats() {
						checkView(t, view.Analyze(language, source.NewFile(stored.Name, text), format), stage, format)
					}
				}
			}
		}
	}
}

func checkView(t *testing.T, file *analysis.File, stage view.Stage, format diag.Format) {
	t.Helper()
	var out bytes.Buffer
	err := view.Write(&out, file, view.View{Stage: stage, Format: format})
	_, unavailable := errors.AsType[view.UnavailableError](err)
	beyondClox := stage == view.Bytecode && format == diag.Book && file.Language.Enabled != 0
	if err != nil && !unavailable && !beyondClox && len(stage.Errors(file)) == 0 {
		t.Fatalf("%s as %s of %q: %v", stage, format, file.Source.Text, err)
	}
	checkRows(t, file, view.View{Stage: stage, Format: format})
	for line := range strings.Lines(out.String()) {
		if strings.Contains(line, "\x1b") || format == diag.JSON && !json.Valid([]byte(line)) {
			t.Fatalf("%s as %s of %q has the line %q", stage, format, file.Source.Text, line)
		}
	}
}

// checkRows checks what a client that draws the rows relies on.
func checkRows(t *testing.T, file *analysis.File, v view.View) {
	t.Helper()
	rows, err := view.Rows(file, v)
	if err != nil {
		return
	}
	text, depth := source.SpanOf(0, len(file.Source.Text)), -1
	for row := range rows {
		if row.Depth > depth+1 || row.Span != nil && !text.Covers(*row.Span) {
			t.Fatalf("%s of %q has the row %+v after one of depth %d", v.Stage, file.Source.Text, row, depth)
		}
		depth = row.Depth
	}
}

func TestALongChainIsNotIndentedWithoutBound(t *testing.T) {
	const terms = 5000
	file := view.Analyze(analysis.Languages[0], source.NewFile("", strings.Repeat("a+", terms)+"a;"), diag.Pretty)
	var out bytes.Buffer
	if err := view.Write(&out, file, view.View{Stage: view.AST, Format: diag.Pretty}); err != nil || out.Len() > 1000*terms {
		t.Errorf("wrote %d bytes for %d terms: %v", out.Len(), terms, err)
	}
}
