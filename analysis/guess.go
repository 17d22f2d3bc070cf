package analysis

import (
	"fmt"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// WrongLanguage is the code of the error from [OtherLanguage].
const WrongLanguage diag.Code = "wrong-language"

// sampleSize is how many bytes at the start of a file decide its language.
const sampleSize = 16 << 10

// OtherLanguage returns one error, which names the flag to add, for a file that
// [GuessLanguage] takes for another language. For any other file it returns nil.
func OtherLanguage(file *source.File) *diag.Diagnostic {
	guess, at := GuessLanguage(file)
	if guess == nil {
		return nil
	}
	assumed, _ := LanguageOf(file.Name)
	return &diag.Diagnostic{
		Code:     WrongLanguage,
		Location: at,
		Message:  fmt.Sprintf("this looks like %s, not %s: add `--lang %s`", guess.Title, assumed.Title, guess.Name),
		Help:     fmt.Sprintf("a file is read as %s unless its extension names a language, as `%s` does", assumed.Title, guess.FileExtensions[0]),
	}
}

// GuessLanguage is for a file whose extension names no language. If it fails as the
// default language and most of it reads as another, the result is that other language
// and the place of the first error. Otherwise the language is nil.
//
// Take fib.k, which holds `def f(x) x; f(1); f(2);`. As Lox it has two good items
// and an error, so it scores 2/3. As Kaleidoscope it scores 1, and wins. As crisp
// it has no error, but scores less than a half for its lone names, `def` and `f`.
func GuessLanguage(file *source.File) (guess *lang.Language, firstError source.Location) {
	assumed, known := LanguageOf(file.Name)
	if known {
		return nil, firstError
	}
	sample := file
	if len(file.Text) > sampleSize {
		sample = source.NewFile(file.Name, file.Text[:strings.LastIndexAny(file.Text[:sampleSize], "\r\n")+1])
	}
	// To the REPL, a lone `1 + 2` is Lox too.
	asAssumed := Analyze(assumed, sample, lang.ParseOptions{Hasty: true, Interactive: true})
	if len(asAssumed.Errors) == 0 {
		return nil, firstError
	}
	best, bestScore := assumed, max(asAssumed.score(), 0.5)
	for _, language := range Languages {
		if language == assumed {
			continue
		}
		if score := Analyze(language, sample, lang.ParseOptions{Hasty: true}).score(); score > bestScore {
			best, bestScore = language, score
		}
	}
	if best == assumed {
		return nil, firstError
	}
	// The sample's only error may be where it was cut.
	errors := Analyze(assumed, file, lang.ParseOptions{Hasty: true}).Errors
	if len(errors) == 0 {
		return nil, firstError
	}
	return best, errors[0].Location
}

// score says how well a text reads in its language, from 0 to 1: the share of
// its top-level items that are good. An error between items counts as a bad one.
func (f *File) score() float64 {
	var good, all int
	errors := f.Errors
	for _, item := range f.Tree.Children(f.Tree.Root) {
		all++
		span, isGood := f.Tree.Span(item), isPlausible(f.Tree, item)
		for ; len(errors) > 0 && errors[0].Span.Start < span.End; errors = errors[1:] {
			if errors[0].Span.Start < span.Start {
				all++
			} else if errors[0].Code != diag.BadForm && errors[0].Code != foreign.Code { // these mark a dialect, such as Scheme
				isGood = false
			}
		}
		if isGood {
			good++
		}
	}
	return float64(good) / float64(max(all+len(errors), 1))
}

// isPlausible reports whether someone would write an item at the top level. Any
// row of words is legal crisp, and so is `(1 + 2)`, which calls a number.
func isPlausible(tree *syntax.Tree, item syntax.NodeID) bool {
	if tree.Kind(item) == syntax.Call {
		callee, _ := tree.Call(item)
		return tree.Kind(callee) == syntax.Name || !tree.Kind(callee).IsLeaf()
	}
	return !tree.Kind(item).IsLeaf() && tree.Kind(item) != syntax.Error
}
