package analysis

import (
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/repair"
	"lectern/analysis/source"
)

// Fix returns a file with its safe fixes made, and how many that was. It goes
// round again while one fix uncovers another.
func Fix(language *lang.Language, file *source.File) (fixed *source.File, count int) {
	const mostRounds = 10
	newline := source.LineBreak(file.Text)
	for range mostRounds {
		var edits []source.Edit
		for _, d := range Analyze(language, file, lang.ParseOptions{}).VerifiedDiagnostics() {
			if fix, found := d.SafeFix(); found {
				edits = append(edits, fix.Edits...)
				count++
			}
		}
		if len(edits) == 0 {
			break
		}
		for i := range edits {
			edits[i].Text = source.WithNewlines(edits[i].Text, newline)
		}
		file = source.NewFile(file.Name, source.Apply(file.Text, edits))
	}
	return file, count
}

// VerifiedDiagnostics is [File.Diagnostics] with only those fixes marked as safe
// that [Fix] makes. It may cost a second analysis, so it is not for each keystroke.
func (f *File) VerifiedDiagnostics() []diag.Diagnostic {
	return repair.VerifyFixes(f.program(), func(text string) repair.Program {
		return Analyze(f.Language, source.NewFile(f.Source.Name, text), lang.ParseOptions{Environment: f.Environment}).program()
	})
}

func (f *File) program() repair.Program {
	return repair.Program{Environment: f.Environment, Tree: f.Tree, Names: f.Names, Diagnostics: f.Diagnostics()}
}
