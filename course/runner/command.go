package runner

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"lectern/internal/sourcefile"
)

// ParseCommand splits a command line into words as a shell would, but expands
// nothing. A path with spaces needs no quotes if it is the whole command.
func ParseCommand(line string) ([]string, error) { return ParseCommandIn("", line) }

// ParseCommandIn is [ParseCommand] for a command that is to run in a folder.
func ParseCommandIn(folder, line string) ([]string, error) {
	if program := programIn(folder, line); isProgram(program) {
		return []string{program}, nil
	}
	words, err := SplitCommand(line)
	if err != nil {
		return nil, err
	}
	name, here := words[0], "."+string(filepath.Separator)+words[0]
	words[0] = programIn(folder, name)
	switch {
	case isProgram(words[0]):
		return words, nil
	case isProgram(programIn(folder, here)):
		return nil, fmt.Errorf("`%s` is not on PATH; for the one in this folder, write `%s`", name, here)
	case sourcefile.Exists(words[0]) == nil:
		return nil, fmt.Errorf("`%s` is not an executable program", name)
	default:
		return nil, fmt.Errorf("there is no program `%s`", name)
	}
}

// SplitCommand is [ParseCommand] for a program that need not exist yet.
func SplitCommand(line string) ([]string, error) {
	words, err := splitWords(line)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("`%s` is not a command: it is empty, or a quote is left open", line)
	}
	return words, nil
}

// programIn returns a name for the program that a word means in a folder, which holds from anywhere.
func programIn(folder, word string) string {
	if folder == "" || filepath.IsAbs(word) || filepath.Base(word) == word {
		return word
	}
	return filepath.Join(sourcefile.RealPath(folder), word)
}

func isProgram(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
