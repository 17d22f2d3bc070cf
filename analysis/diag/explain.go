package diag

import (
	"embed"
	"slices"
	"strings"

	"lectern/analysis/source"
)

//go:embed codes/*.md
var pages embed.FS

// An Explanation is the page of one code.
type Explanation struct {
	Code    Code
	Summary string // one line of Markdown
	Prose   string // the rest of its Markdown, up to the examples
	// Examples holds a program that gives the code, if any does, and then perhaps that program put right.
	Examples []Example
}

// An Example is a fenced block of a page.
type Example struct{ Language, Text string }

// Explain returns the page of a code, if there is such a code.
func Explain(code Code) (Explanation, bool) {
	page, err := pages.ReadFile("codes/" + string(code) + ".md")
	if err != nil {
		return Explanation{}, false
	}
	summary, body, _ := strings.Cut(source.NormalizeNewlines(string(page)), "\n")
	parts := strings.Split(body, "```")
	explanation := Explanation{Code: code, Summary: summary, Prose: strings.TrimSpace(parts[0])}
	for i := 1; i < len(parts); i += 2 {
		language, text, _ := strings.Cut(parts[i], "\n")
		explanation.Examples = append(explanation.Examples, Example{language, text})
	}
	return explanation, true
}

// Codes returns every code, in alphabetical order.
func Codes() []Code {
	entries, _ := pages.ReadDir("codes") // it is embedded, so it is there
	codes := make([]Code, len(entries))
	for i, entry := range entries {
		codes[i] = Code(strings.TrimSuffix(entry.Name(), ".md"))
	}
	slices.Sort(codes)
	return codes
}

// NearestCode returns the code that a word is most likely a misspelling of, or "".
func NearestCode(word string) string {
	var names []string
	for _, code := range Codes() {
		names = append(names, string(code))
	}
	return Nearest(word, slices.Values(names))
}
