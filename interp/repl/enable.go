package repl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/lang"
)

func (s *Session) enable(_ context.Context, list string) error {
	set, err := s.Language().ExtensionSet(lang.SplitNames(list)...)
	if err == nil {
		err = s.engine.Enable(set)
	}
	switch names := s.Language().ExtensionNames(s.Language().Enabled); {
	case err != nil:
		return s.refuse("%v", err)
	case len(names) == 0:
		s.sayf("No extension is on.")
	case list == "" || s.Interactive:
		s.sayf("On: %s.", strings.Join(names, ", "))
	}
	return nil
}

// withEnableCommand has the errors that ask for an extension name `:enable`, and not a file's comment.
func withEnableCommand(list []diag.Diagnostic) []diag.Diagnostic {
	list = slices.Clone(list)
	for i, d := range list {
		if d.Extension != "" {
			list[i].Help, list[i].Fixes = fmt.Sprintf("turn it on with `:enable %s`", d.Extension), nil
		}
	}
	return list
}

// enableComment returns the first line that a file needs to be read in a dialect.
func enableComment(dialect *lang.Language) string {
	if dialect.Enabled == 0 {
		return ""
	}
	return dialect.EnableComment(strings.Join(dialect.ExtensionNames(dialect.Enabled), ", ")) + "\n"
}
