package compare

import (
	"context"
	"strings"
	"time"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
	"lectern/course/runner"
	"lectern/interp/engine"
	"lectern/interp/view"
)

// Shrink returns the smallest program that it can make of a trial's, on which the
// interpreters still differ. It tries one simplification after another, and keeps
// each that works, until none does or ctx is done. It tells of each smaller size.
func Shrink(ctx context.Context, r runner.Runner, found Trial, onSmaller func(tokens int)) Trial {
	s := &shrinker{runner: r, best: found, tried: map[string]bool{}, onSmaller: onSmaller}
	s.language = r.LanguageFor(found.File)
	s.runner.Timeout = s.patience(ctx, r)
	s.analyze()
	s.adopt(ctx, withoutComments(s.file))
	for shrank := true; shrank; {
		shrank = s.pass(ctx)
	}

	// Whatever has ended the shrinking, the last steps get their time. A short
	// time limit may have taken a slow run for a hang, so they have the whole one.
	ctx, s.runner, s.tried = context.WithoutCancel(ctx), r, map[string]bool{}
	for _, text := range s.finalTexts() {
		isAdopted := s.adopt(ctx, text)
		if isAdopted {
			return s.best
		}
	}
	wasOnlySlow := s.best.Theirs.Ending == runner.Hung && !s.adopt(ctx, s.best.File.Text)
	if wasOnlySlow {
		return found
	}
	return s.best
}

// finalTexts returns the best program in its language's style. If that does nothing that a test
// could expect, it gets a line that prints, which may then show the difference by itself.
func (s *shrinker) finalTexts() []string {
	const ending = "print \"end\";\n"
	text, err := s.file.Format()
	switch {
	case err != nil:
		return []string{strings.TrimSpace(s.best.File.Text) + "\n"}
	case s.language.InBook && s.best.Ours.Stdout == "" && !s.best.Ours.HadError():
		return []string{ending, text + ending}
	default:
		return []string{text}
	}
}

type shrinker struct {
	runner    runner.Runner
	language  *lang.Language
	onSmaller func(tokens int)

	best Trial
	file *analysis.File // the best's
	// tried holds the texts that have been run.
	tried map[string]bool
}

// patience returns a time limit that lets the interpreter start and do as much as
// in the trial that was found. If that hung, most of the shrinking is waiting.
func (s *shrinker) patience(ctx context.Context, r runner.Runner) time.Duration {
	const least = 200 * time.Millisecond
	if s.best.Theirs.Ending == runner.Exited {
		return least + 4*s.best.Elapsed
	}
	start := time.Now()
	if r.Observe(ctx, source.NewFile(s.best.File.Name, "\n"), "").Ending == runner.Hung {
		return least // it hangs even on an empty program, so waiting shows nothing
	}
	return least + 4*time.Since(start)
}

func (s *shrinker) analyze() { s.file = view.Analyze(s.language, s.best.File, diag.Pretty) }

// pass tries each simplification once, and reports whether any worked. After one
// that works the tree is new, so it goes on at the same place in the new list.
func (s *shrinker) pass(ctx context.Context) (shrank bool) {
	list, size := simplifications(s.file), s.sizeOf(s.best.File.Text)
	for i := 0; i < len(list) && ctx.Err() == nil; {
		text := source.Apply(s.best.File.Text, list[i])
		smaller := s.sizeOf(text)
		isAdopted := smaller.isBelow(size) && s.adopt(ctx, text)
		if !isAdopted {
			i++
			continue
		}
		list, size, shrank = simplifications(s.file), smaller, true
		s.onSmaller(size.tokens)
	}
	return shrank
}

// adopt makes a text the best if the interpreters differ on it.
func (s *shrinker) adopt(ctx context.Context, text string) bool {
	if s.tried[text] {
		return false
	}
	s.tried[text] = true
	p := Program{source.NewFile(s.best.File.Name, text), s.best.Input}
	ours := observeBriefly(ctx, s.runner, p)
	// Most simplifications only break the program, which lectern finds far sooner than a process starts.
	if ours.Status != 0 && ours.Status != s.best.Ours.Status && (ours.Status == engine.StatusStaticError || s.best.Theirs.Ending == runner.Exited) {
		return false
	}
	trial := tryWith(ctx, s.runner, p, ours)
	if trial.Differs() {
		s.best = trial
		s.analyze()
	}
	return trial.Differs()
}

// A size orders programs: by their tokens, then their names, then their bytes.
// So a name may become a literal, which frees its declaration.
type size struct{ tokens, names, bytes int }

func (a size) isBelow(b size) bool {
	switch {
	case a.tokens != b.tokens:
		return 0 < a.tokens && a.tokens < b.tokens
	case a.names != b.names:
		return a.names < b.names
	default:
		return a.bytes < b.bytes
	}
}

func (s *shrinker) sizeOf(text string) (z size) {
	for token := range s.file.Language.Scan(text) {
		if token.Class == syntax.CommentToken {
			continue
		}
		z.tokens, z.bytes = z.tokens+1, z.bytes+token.Span.Len()
		if token.Class == syntax.NameToken {
			z.names++
		}
	}
	return z
}

// withoutComments drops old expectations with the rest, but keeps what turns extensions on.
func withoutComments(file *analysis.File) string {
	var edits []source.Edit
	for _, comment := range file.Tree.Comments {
		if !file.Language.IsEnableComment(file.Source, comment) {
			edits = append(edits, source.Edit{Span: comment})
		}
	}
	var text strings.Builder
	for line := range strings.Lines(source.Apply(file.Source.Text, edits)) {
		if strings.TrimSpace(line) != "" {
			text.WriteString(line)
		}
	}
	return text.String()
}
