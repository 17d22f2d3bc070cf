package analysis

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
)

// Fix returns a file with its safe fixes made, and how many that was. It goes
// round again while one fix uncovers another.
func Fix(language *lang.Language, file *source.File) (fixed *source.File, count int) {
	const mostRounds = 10
	for range mostRounds {
		edits, made := diag.SafeEdits(Analyze(language, file, lang.ParseOptions{}).Diagnostics())
		if made == 0 {
			break
		}
		newline := source.LineBreak(file.Text)
		for i := range edits {
			edits[i].Text = source.WithNewlines(edits[i].Text, newline)
		}
		file, count = source.NewFile(file.Name, source.Apply(file.Text, edits)), count+made
	}
	return file, count
}
