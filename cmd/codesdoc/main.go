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

		fmt.Fprintf(&entries, "\n### %s\n\n%s\n", code, strings.TrimSpace(e.Summary+" "+e.Prose))
		for i, example := range e.Examples {
			caption := "Put right:"
			if i == 0 {
				caption = "In " + analysis.LanguageNamed(example.Language).Title + ":"
			}
			// A fence that names a language would promise a program with expect comments.
			fmt.Fprintf(&entries, "\n%s\n\n```text\n%s```\n", caption, example.Text)
		}
	}
	return intro + "\n## Codes\n\n| Code | Meaning |\n|---|---|\n" + table.String() + entries.String()
}
