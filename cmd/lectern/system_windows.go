package main

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sys/windows"
)

// isClosedPipe reports whether a write failed because its reader has gone.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) ||
		errors.Is(err, windows.ERROR_PIPE_NOT_CONNECTED)
}

// expandPatterns replaces each argument such as *.lox by the paths that it
// matches, which the shells of Windows leave to the program. No file there has
// a * or a ? in its name.
func expandPatterns(args []string) ([]string, error) {
	var expanded []string
	for _, arg := range args {
		volume := filepath.VolumeName(arg) // this may start with \\?\
		if !strings.ContainsAny(arg[len(volume):], "*?") {
			expanded = append(expanded, arg)
			continue
		}
		matches, _ := filepath.Glob(volume + globOf(arg[len(volume):])) // globOf makes no bad pattern
		if !isHidden(arg) {
			matches = slices.DeleteFunc(matches, isHidden)
		}
		if len(matches) == 0 {
			return nil, &fs.PathError{Op: "cannot read", Path: arg, Err: errors.New("no file matches it")}
		}
		expanded = append(expanded, matches...)
	}
	return expanded, nil
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

// globOf writes a pattern of Windows, in which letter case does not count and a
// bracket is plain text, as one for [filepath.Glob]: `t\*.ks` becomes `t\*.[kK][sS]`.
func globOf(pattern string) string {
	var glob strings.Builder
	for part := range strings.SplitAfterSeq(filepath.Clean(pattern), `\`) {
		isMatched := strings.ContainsAny(part, "*?[") // any other part is left to the system
		for _, r := range part {
			lower, upper := unicode.ToLower(r), unicode.ToUpper(r)
			switch {
			case r == '[':
				glob.WriteString("[[]")
			case isMatched && lower != upper:
				glob.WriteString(string([]rune{'[', lower, upper, ']'}))
			default:
				glob.WriteRune(r)
			}
		}
	}
	return glob.String()
}
