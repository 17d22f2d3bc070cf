package runner

import (
	"cmp"
	"context"
	"slices"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/internal/parallel"
	"lectern/internal/sourcefile"
)

// A Test is a program and what it should do. It never changes, so runs may share it.
type Test struct {
	Path string
	// Chapter is the first after which it should pass, or 0 if it is not of the book's Lox.
	Chapter book.Chapter
	// Skipped says why it is not to be run, in words that follow a count.
	Skipped string
	// Mistakes say why it cannot be run, such as a comment that makes no sense.
	Mistakes []string

	file   *analysis.File   // nil if it was not read
	stored *sourcefile.File // nil if it is not on disk
	input  string
	want   expectations
	kind   kind
	size   int // of its code, in bytes
}

// Hint returns what the test's author tells the reader of a failure to look at.
func (t *Test) Hint() string { return t.want.hint }

// Points returns the text of the test's `points:` comment, if it has one.
func (t *Test) Points() string { return t.want.points }

// Load reads the tests in some files, which were found below the roots. They come earliest
// chapter first and then smallest, since the first failure in that order is nearest to its cause.
func (r Runner) Load(ctx context.Context, paths, roots []string) []*Test {
	return inOrder(ctx, paths, func(path string) *Test {
		if skips(r.Skip, roots, path) {
			return &Test{Path: path, Skipped: skippedByFlag}
		}
		t, err := r.read(path)
		if err != nil {
			return &Test{Path: path, Mistakes: []string{err.Error()}}
		}
		return t
	})
}

// LoadTexts is [Runner.Load] for tests that are not on disk.
func (r Runner) LoadTexts(ctx context.Context, files []*source.File) []*Test {
	return inOrder(ctx, files, func(file *source.File) *Test {
		if skips(r.Skip, []string{"."}, file.Name) {
			return &Test{Path: file.Name, Skipped: skippedByFlag}
		}
		return r.newTest(file)
	})
}

func inOrder[Item any](ctx context.Context, items []Item, load func(Item) *Test) []*Test {
	tests := parallel.Map(ctx, items, func(_ context.Context, item Item) *Test { return load(item) })
	return slices.SortedStableFunc(tests, func(a, b *Test) int {
		return cmp.Or(cmp.Compare(a.Chapter, b.Chapter), cmp.Compare(a.size, b.size))
	})
}

func (r Runner) read(path string) (*Test, error) {
	stored, err := sourcefile.Read(path)
	if err != nil {
		return nil, err
	}
	t := r.newTest(stored.File)
	t.stored = stored
	// In a file of another language, the comments are not found either.
	if t.want.isEmpty() && r.Language == nil {
		if d := analysis.OtherLanguage(stored.File); d != nil {
			t.Mistakes = append(t.Mistakes, d.Message)
		}
	}
	if t.Skipped == "" {
		t.input, err = sourcefile.Input(path)
	}
	return t, err
}

func (r Runner) newTest(file *source.File) *Test {
	language := r.LanguageFor(file)
	t := &Test{Path: file.Name, want: readExpectations(file, language.LineComment)}
	t.file = analysis.Analyze(language, file, lang.ParseOptions{Book: t.want.errorCode == nil})
	t.Mistakes, t.size = t.want.mistakes, len(file.Text)
	for _, comment := range t.want.comments {
		t.size -= comment.Len()
	}
	if r.Update && t.want.isEmpty() && t.want.chapters.isEmpty() {
		t.become(t.kindAfter(r.Chapter))
	} else {
		t.classify()
	}
	first := t.firstChapters()
	t.Chapter, t.Skipped = chapterFor(first, interpreterOf(r.Chapter)), r.reasonToSkip(t, first)
	return t
}

// LanguageFor returns the language that a text is read in.
func (r Runner) LanguageFor(file *source.File) *lang.Language {
	if r.LanguageOf != nil {
		return r.LanguageOf(file.Name)
	}
	language, _ := analysis.LanguageOf(file.Name)
	return cmp.Or(r.Language, language)
}
