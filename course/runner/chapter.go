package runner

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"lectern/analysis/book"
)

// An interpreter is jlox or clox, by its name in `[java line N]`.
type interpreter string

const (
	eitherInterpreter interpreter = ""
	javaInterpreter   interpreter = "java"
	cInterpreter      interpreter = "c"
)

func interpreterOf(c book.Chapter) interpreter {
	switch {
	case c == 0:
		return eitherInterpreter
	case c.IsC():
		return cInterpreter
	default:
		return javaInterpreter
	}
}

// chapters is what a `chapter:` comment says.
//
//	comment    Java  C      isExact
//	10, 24     10    24     true
//	26 only    Never 26     true
//	10         10    0      false: the test's tree says when clox gets there
//	24         Never 24     false
type chapters struct {
	book.Feature
	isExact bool
}

func (c chapters) isEmpty() bool { return c == chapters{} }

func parseChapters(text string) (chapters, error) {
	list, isOnly := strings.CutSuffix(strings.TrimSpace(text), " only")
	c := chapters{book.Feature{Java: book.Never, C: book.Never}, isOnly || strings.Contains(list, ",")}
	for number := range strings.SplitSeq(list, ",") {
		var chapter book.Chapter
		if err := chapter.Set(strings.TrimSpace(number)); err != nil {
			return chapters{}, err
		}
		own := &c.Java
		if chapter.IsC() {
			own = &c.C
		}
		if *own != book.Never {
			return chapters{}, errors.New("a list has one chapter of jlox and one of clox, as in `10, 24`")
		}
		*own = chapter
	}
	if !c.isExact && c.C == book.Never {
		c.C = 0
	}
	return c, nil
}

// chapterComment returns the comment that names exactly these chapters.
func chapterComment(first book.Feature) string {
	if first.Java == book.Never || first.C == book.Never {
		return fmt.Sprintf("%s%d only", chapterWord, min(first.Java, first.C))
	}
	return fmt.Sprintf("%s%d, %d", chapterWord, first.Java, first.C)
}

// firstChapters returns where each interpreter gains what the test needs.
func (t *Test) firstChapters() book.Feature {
	named := t.want.chapters.Feature
	if named.Java != 0 && named.C != 0 {
		return named
	}
	needs := t.needs()
	return book.Feature{Java: cmp.Or(named.Java, needs.Java), C: needs.C}
}

// chapterFor returns the chapter to list a test under: jlox's, unless the run or
// the test is for clox alone.
func chapterFor(first book.Feature, tested interpreter) book.Chapter {
	switch {
	case first.C != book.Never && (tested == cInterpreter || first.Java == book.Never):
		return first.C
	case first.Java != book.Never:
		return first.Java
	default:
		return 0
	}
}

// suits reports whether an interpreter should pass the test after a chapter.
func (t *Test) suits(c book.Chapter, first book.Feature) bool {
	// A comment with one plain number is taken at its word, whatever the kind of test.
	named := t.want.chapters
	isNamed := !named.isEmpty() && !named.isExact && interpreterOf(min(named.Java, cmp.Or(named.C, book.Never))) == interpreterOf(c)
	return c.Has(first) && (t.kind == kindOf(c) || t.kind == program && isNamed)
}
