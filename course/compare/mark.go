package compare

import (
	"context"
	"errors"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/course/runner"
	"lectern/internal/sourcefile"
)

// codeDiffers is that of the mark in an editor.
const codeDiffers diag.Code = "interpreter-differs"

// Mark runs a command on a file, in a folder, and returns a warning on the first
// line where it differs from lectern, or nil. The path is empty if the file has none.
func Mark(ctx context.Context, command, folder, path string, file *analysis.File, timeout time.Duration) (*diag.Diagnostic, error) {
	var input string
	if path != "" {
		var err error
		input, err = sourcefile.Input(path)
		if err != nil {
			return nil, err
		}
	}
	words, err := runner.ParseCommandIn(folder, command)
	if err != nil {
		return nil, err
	}
	r := runner.Runner{With: words, Folder: folder, Language: file.Language, Timeout: timeout}
	trial := Try(ctx, r, Program{file.Source, input})
	switch {
	case trial.Theirs.Ending == runner.NotRun && ctx.Err() == nil:
		return nil, errors.New(trial.Theirs.Reason)
	case !trial.Differs():
		return nil, nil
	}
	return &diag.Diagnostic{
		Code:     codeDiffers,
		Severity: diag.Warning,
		Location: file.Source.At(codeOnLine(file.Source, trial.Line)),
		Message:  "your interpreter differs here: " + trial.Difference,
		Help:     "`lectern compare` on this file finds the smallest program that shows it",
	}, nil
}

// codeOnLine returns a line, from 1, without its indentation. Another interpreter may name any line.
func codeOnLine(file *source.File, line int) source.Span {
	span := file.LineSpan(min(max(line, 1), file.LineCount()) - 1)
	span.Start += int32(len(source.LeadingSpace(file.Slice(span))))
	return span
}
