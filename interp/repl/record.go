package repl

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/internal/sourcefile"
	"lectern/interp/llvmir"
)

// A record is what a session has run since it started afresh.
type record struct {
	// texts are the entries and files that ran to their end.
	texts []string
	// savedTo holds the paths that :save has written, which it may write again.
	savedTo []string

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
	if s.Language().Rules.StaticFunctions {
		return withLastDefinitions(s.Language(), out.String())
	}
	return out.String()
}

// terminated adds the `;` that an entry may leave out.
func (s *Session) terminated(text string) string {
	const terminator = ";"
	var last source.Span
	for token := range s.Language().Scan(text) {
		if token.Class != syntax.CommentToken {
			last = token.Span
		}
	}
	if _, isToken := firstToken(s.Language(), terminator); isToken && last.Len() > 0 && text[last.Start:last.End] != terminator {
		if ended := text[:last.End] + terminator + text[last.End:]; stateOf(s.parse(ended, lang.IfTaken)) == whole {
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
			function.Declared = source.Location{}
			edits = append(edits, source.Edit{Span: file.Tree.Span(item), Text: language.Signature(function)})
		}
		defined[function.Name] = true
	}
	slices.Reverse(edits)
	return source.Apply(text, edits)
}

// pathOf reads a command's argument as a path, which may be in quotes or start with ~.
func pathOf(argument string) string {
	if last := len(argument) - 1; last > 0 && argument[0] == argument[last] && strings.Contains(`"'`, argument[:1]) {
		argument = argument[1:last]
	}
	if rest, found := strings.CutPrefix(argument, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return argument
}

func (s *Session) load(ctx context.Context, argument string) error {
	path := pathOf(argument)
	if language, known := analysis.LanguageOf(path); known && language != s.Language() {
		return s.refuse("%s is %s; switch with `:lang %s` first", path, language.Title, language.Name)
	}
	stored, err := sourcefile.Read(path)
	if d, refused := errors.AsType[*diag.Diagnostic](err); refused {
		s.report(StaticFailure, *d)
		return nil
	} else if err != nil {
		return s.refuse("%v", err)
	}
	_, err = s.run(ctx, s.analyze(stored.File))
	return err
}

func (s *Session) save(ctx context.Context, argument string) error {
	path := pathOf(argument)
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !slices.Contains(s.record.savedTo, path) {
		return s.refuse("%s exists; `:save! %s` replaces it", path, argument)
	}
	return s.saveOver(ctx, argument)
}

func (s *Session) saveOver(_ context.Context, argument string) error {
	path := pathOf(argument)
	if err := store(path, s.program()); err != nil {
		return s.refuse("%v", err)
	}
	s.record.savedTo = append(s.record.savedTo, path)
	s.sayf("Saved to %s.", path)
	return nil
}

// store writes a file whole, or leaves things as they were.
func store(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return (&sourcefile.File{File: source.NewFile(path, "")}).Replace(text)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
