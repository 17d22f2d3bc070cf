package runner

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lectern/analysis/book"
	"lectern/internal/sourcefile"
)

const skippedByFlag = "by --skip"

// reasonToSkip returns why a test is not run, or "".
func (r Runner) reasonToSkip(t *Test, first book.Feature) string {
	isForOne := t.want.chapters.isExact && (first.Java == book.Never || first.C == book.Never)
	switch {
	case t.want.notATest:
		return "marked `nontest`"
	case t.want.isEmpty() && filepath.Base(filepath.Dir(t.Path)) == "benchmark":
		return "in a benchmark folder"
	case r.Chapter != 0 && !t.suits(r.Chapter, first):
		return "for other chapters"
	case t.want.hasCloxLimit() && r.imitated() != cInterpreter:
		return "for clox's own limits"
	case r.With == nil && r.Chapter.IsC() && t.kind == program && isForOne && (len(t.want.bookErrors) > 0 || t.want.runtimeError != nil):
		return "for clox's own errors" // lectern words its errors as jlox does
	case r.Chapter != 0, r.Update && t.want.isEmpty():
		return ""
	case t.kind != program:
		return "for the early chapters"
	case isForOne:
		return "for only one of jlox and clox"
	default:
		return ""
	}
}

// skips reports whether a pattern picks a test that was found under one of the
// roots: as text in its path below the root, or as a glob for whole parts of its path.
func skips(patterns, roots []string, test string) bool {
	if len(patterns) == 0 {
		return false
	}
	below := filepath.Base(test)
	for _, root := range roots {
		if relative, isBelow := sourcefile.Below(root, test); isBelow && relative != "." {
			below = relative
			break
		}
	}
	parts := strings.Split(filepath.ToSlash(filepath.Clean(test)), "/")
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = filepath.ToSlash(pattern)
		return strings.Contains(filepath.ToSlash(below), pattern) || globMatchesParts(pattern, parts)
	})
}

func globMatchesParts(glob string, parts []string) bool {
	glob = path.Clean(strings.TrimSuffix(strings.TrimPrefix(glob, "**/"), "/**"))
	length := strings.Count(glob, "/") + 1
	for end := length; end <= len(parts); end++ {
		if matched, _ := path.Match(glob, strings.Join(parts[end-length:end], "/")); matched {
			return true
		}
	}
	return false
}
