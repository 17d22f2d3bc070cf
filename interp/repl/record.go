package repl

import (
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/interp/llvmir"
)

// A record is what a session has run since it started afresh.
type record struct {
	// texts are the entries and files that ran to their end.
	texts []string
	// saved holds what :save has written to each path. It may replace that, and nothing else.
	saved map[string]string

	// files are those in the module. Both are empty in a language without IR.
	files  []*analysis.File
	module llvmir.Module
}

func (r *record) declare(file *analysis.File) {
	if llvmir.Supports(file.Language) {
		r.files = append(r.files, file)
		r.module.Add(file)
	}
}

func (r *record) keep(text string) { r.texts = append(r.texts, text[source.CodeStart(text):]) }

// program returns the entries as the text of one file.
func (s *Session) program() string {
	var out strings.Builder
	for _, text := range s.record.texts {
		out.WriteString(s.terminated(strings.Trim(source.NormalizeNewlines(text), "\n")) + "\n")
	}
	if s.Language().Rules.DeclareBeforeCall {
		return withLastDefinitions(s.Language(), out.String())
	}
	return out.String()
}

// terminated adds the `;` that an entry may leave out.
func (s *Session) terminated(text string) string {
	terminator := s.Language().Terminator
	var last source.Span
	for token := range s.Language().Scan(text) {
		if token.Class != syntax.CommentToken {
			last = token.Span
		}
	}
	if terminator != "" && last.Len() > 0 && text[last.Start:last.End] != terminator {
		if ended := text[:last.End] + terminator + text[last.End:]; stateOf(s.parse(ended, ifTaken)) == whole {
			return ended
		}
	}
	return text
}

// withLastDefinitions turns each definition that was replaced into a mere
// declaration, since a file may define a function only once.
func withLastDefinitions(language *lang.Language, text string) string {
	file := analysis.Analyze(language, source.NewFile("", text), lang.ParseOptions{Interactive: true})
	var edits []source.Edit
	defined := map[string]bool{}
	for _, item := range slices.Backward(file.Tree.Children(file.Tree.Root)) {
		if file.Tree.Kind(item) != syntax.Function {
			continue
		}
		function := file.Describe(item)
		if defined[function.Name] {
			function.Extern = true
			edits = append(edits, source.Edit{Span: file.Tree.Span(item), Text: language.Signature(function)})
		}
		defined[function.Name] = true
	}
	slices.Reverse(edits)
	return source.Apply(text, edits)
}
