package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/fatih/color"
	"github.com/mitchellh/go-wordwrap"
	"github.com/spf13/cobra"

	"lectern/analysis/diag"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [CODE]",
		Short:   "Say what the code of an error or a warning means",
		Long:    "Explain says what a code means, with an example. Without one, it lists them all.",
		Example: "  lectern explain unbound-name",
		Args:    cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return asStrings(diag.Codes()), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return write(os.Stdout, listOfCodes())
			}
			page, known := diag.Explain(diag.Code(strings.ToLower(args[0])))
			if !known {
				return unknownCode(args[0])
			}
			return write(os.Stdout, pageText(page, colorsFor(os.Stdout)))
		},
	}
}

func listOfCodes() string {
	codes, width := diag.Codes(), 0
	for _, code := range codes {
		width = max(width, len(code))
	}
	var out strings.Builder
	for _, code := range codes {
		page, _ := diag.Explain(code)
		fmt.Fprintf(&out, "%-*s  %s\n", width, code, page.Summary)
	}
	return out.String()
}

func unknownCode(code string) error {
	if near := diag.NearestCode(code); near != "" {
		return usageErrorf("there is no code `%s`; did you mean `%s`?", code, near)
	}
	return usageErrorf("there is no code `%s`; `lectern explain` lists them", code)
}

// pageText writes a page for a terminal: its examples are indented, not fenced.
func pageText(page diag.Explanation, colors diag.Colors) string {
	const proseWidth = 80
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", colors.Paint(string(page.Code), color.Bold), page.Summary)
	if page.Prose != "" {
		fmt.Fprintf(&out, "\n%s\n", wordwrap.WrapString(page.Prose, proseWidth))
	}
	heading := "For example:"
	for _, example := range page.Examples {
		fmt.Fprintf(&out, "\n%s\n\n", heading)
		for line := range strings.Lines(example.Text) {
			out.WriteString("    " + colors.Paint(strings.TrimSuffix(line, "\n"), color.FgCyan) + "\n")
		}
		heading = "Put right:"
	}
	return out.String()
}
