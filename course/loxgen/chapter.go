package loxgen

import (
	"math/rand/v2"
	"strings"

	"lectern/analysis/book"
	"lectern/analysis/lox"
	"lectern/analysis/source"
)

// ForChapter returns a text for a student's interpreter after a chapter. Unlike
// the programs of [Generate], most are small, and some have errors of any kind.
func ForChapter(chapter book.Chapter, seed uint64) string {
	s := &small{generator: generator{random: rand.New(rand.NewPCG(seed, 1))}, chapter: chapter}
	switch {
	case chapter == book.JavaScanner:
		return s.tokens()
	case chapter == book.JavaParser:
		s.chapter = book.JavaEvaluator // it parses all that the next chapter evaluates
		return s.perhapsWithMistake(s.anyOperators())
	case !chapter.Has(book.Statements):
		return s.perhapsWithMistake(pick(&s.generator, s.anyOperators, s.operators, s.operators, s.operators)())
	case chapter.Has(book.Inheritance) && s.oneIn(6):
		return generate(seed, false).Text
	case s.oneIn(3):
		return s.perhapsWithMistake(s.printedOperators())
	default:
		return s.perhapsWithMistake(s.program())
	}
}

// perhapsWithMistake sometimes drops a token, or puts another of the text's in its place.
func (s *small) perhapsWithMistake(text string) string {
	if !s.oneIn(6) {
		return text + "\n"
	}
	var spans []source.Span
	for token := range lox.Language.Scan(text) {
		spans = append(spans, token.Span)
	}
	at, other := pick(&s.generator, spans...), pick(&s.generator, spans...)
	replacement := pick(&s.generator, "", text[other.Start:other.End], text[other.Start:other.End], s.anyLiteral())
	return text[:at.Start] + " " + replacement + " " + text[at.End:] + "\n"
}

// tokens returns pieces that a scanner must tell apart, with and without space between them.
func (s *small) tokens() string {
	pieces := strings.Fields(`( ) { } , . - + ; * / ! = < > != == <= >= // 0 7 12.5 a Z _ x9 "" "a" "//" and class else false
		for fun if nil or print return super this true var while`)
	var text strings.Builder
	for range 1 + s.random.IntN(12) {
		text.WriteString(pick(&s.generator, pieces...) + pick(&s.generator, "", "", " ", "\t", "\n"))
	}
	return text.String() + pick(&s.generator, "", "", "", "", "\n", "@", `"open`)
}
