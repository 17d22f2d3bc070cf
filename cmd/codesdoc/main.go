// Codesdoc writes docs/diagnostics.md from the table of codes.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
)

//go:generate go run .

// pagePath is relative to this folder, in which go generate and go test run.
const pagePath = "../../docs/diagnostics.md"

//go:embed intro.md
var intro string

func main() {
	if err := os.WriteFile(pagePath, []byte(page()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func page() string {
	var table, entries strings.Builder
	for _, code := range diag.Codes() {
		e, _ := diag.Explain(code)
		fmt.Fprintf(&table, "| [`%s`](#%[1]s) | %s |\n", code, strings.ReplaceAll(e.Summary, "|", `\|`))

		prose, examples := split(e.Body)
		fmt.Fprintf(&entries, "\n### %s\n\n%s %s\n", code, e.Summary, prose)
		for i, example := range examples {
			caption := "Put right:"
			if i == 0 {
				caption = "In " + analysis.LanguageNamed(example.language).Title + ":"
			}
			// A fence that names a language would promise a program with expect comments.
			fmt.Fprintf(&entries, "\n%s\n\n```text\n%s```\n", caption, example.text)
		}
	}
	return intro + "\n## Codes\n\n| Code | Meaning |\n|---|---|\n" + table.String() + entries.String()
}

type example struct{ language, text string }

// split parts the body of an explanation into its prose and its fenced examples.
func split(body string) (prose string, examples []example) {
	for i, part := range strings.Split(body, "```") {
		if i%2 == 0 {
			prose += part
			continue
		}
		language, text, _ := strings.Cut(part, "\n")
		examples = append(examples, example{language, text})
	}
	return strings.TrimSpace(prose), examples
}
