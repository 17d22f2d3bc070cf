package lsp

import (
	"cmp"
	"slices"

	"go.lsp.dev/protocol"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	stages "lectern/interp/view"
)

// rowsMethod is the request for editors that draw a view themselves.
const rowsMethod = "lectern/rows"

// mostRows is as many as an editor can draw between two keystrokes.
const mostRows = 5000

// viewParams name a view, as the flags of `lectern show` do.
type viewParams struct {
	View    stages.Stage `json:"view,omitzero"`
	Format  diag.Format  `json:"format,omitzero"`
	Chapter book.Chapter `json:"chapter,omitzero"`
}

// prepare returns the view, and the analysis of a snapshot that it shows.
func (p viewParams) prepare(of *snapshot) (stages.View, *analysis.File, error) {
	if !slices.Contains(stages.Stages, p.View) {
		return stages.View{}, nil, invalidParams("`view` must be one of %v", stages.Stages)
	}
	wanted := stages.View{Stage: p.View, Format: cmp.Or(p.Format, diag.Pretty), Chapter: p.Chapter}
	if wanted.Format == diag.Book { // its errors are other than the editor's
		return wanted, stages.Analyze(of.dialect, of.source, wanted.Format), nil
	}
	return wanted, stages.AllowExpression(of.analyseOnce()), nil
}

type wireRow struct {
	Kind   stages.RowKind  `json:"kind"`
	Depth  int             `json:"depth"`
	Label  string          `json:"label"`
	Detail string          `json:"detail"`
	Range  *protocol.Range `json:"range,omitzero"`
}

func viewRows(v *view, params *viewParams) (any, error) {
	wanted, file, err := params.prepare(v.snapshot)
	if err != nil {
		return nil, err
	}
	rows, err := stages.Rows(file, wanted)
	if err != nil {
		return nil, requestFailed(err)
	}
	var answer struct {
		Rows []wireRow `json:"rows"`
		Cut  bool      `json:"cut"`
	}
	for row := range rows {
		if len(answer.Rows) == mostRows {
			answer.Cut = true
			break
		}
		converted := wireRow{Kind: row.Kind, Depth: row.Depth, Label: row.Label, Detail: row.Detail}
		if row.Span != nil {
			converted.Range = new(v.rangeOf(*row.Span))
		}
		answer.Rows = append(answer.Rows, converted)
	}
	return answer, nil
}
