package sourcefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the programs that the paths name, each once however many
// symbolic links lead to it. A folder stands for the files below it whose names
// isProgram accepts. Any other path stands for itself, as does a folder that cannot be
// listed, so that [Read] says what is wrong with it.
func Find(paths []string, isProgram func(name string) bool) []string {
	var found []string
	seen := map[string]bool{}
	walk(paths, isProgram, func(path string, isFolder bool) {
		if isFolder {
			return
		}
		if real := RealPath(path); !seen[real] {
			seen[real] = true
			found = append(found, path)
		}
	})
	return found
}

// Folders returns the folders that [Find] looks in.
func Folders(paths []string) []string {
	var found []string
	walk(paths, func(string) bool { return false }, func(path string, isFolder bool) {
		if isFolder {
			found = append(found, path)
		}
	})
	return found
}

// RealPath returns the absolute path of a file without symbolic links, as far
// as that can be found.
func RealPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Below returns a path relative to a folder, if it is that folder or lies below it.
func Below(folder, path string) (relative string, isBelow bool) {
	relative, err := filepath.Rel(folder, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// IsPassedOver reports whether [Find] leaves out a file or folder of this name
// that it comes across.
func IsPassedOver(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// walk does not follow a link to a folder, unless it is one of the paths.
func walk(paths []string, isProgram func(string) bool, visit func(path string, isFolder bool)) {
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			visit(path, false)
			continue
		}
		entries, err := os.ReadDir(path)
		visit(path, err == nil)
		for _, entry := range entries {
			name, below := entry.Name(), filepath.Join(path, entry.Name())
			switch {
			case IsPassedOver(name):
			case entry.IsDir():
				walk([]string{below}, isProgram, visit)
			case isProgram(name) && isRegular(below, entry):
				visit(below, false)
			}
		}
	}
}

// isRegular reports whether an entry is a regular file, or a link to one.
func isRegular(path string, entry fs.DirEntry) bool {
	if entry.Type().IsRegular() {
		return true
	}
	target, err := os.Stat(path)
	return err == nil && target.Mode().IsRegular()
}
