package runner

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ParseCommand splits a command line into words as a shell would, but expands
// nothing. A path with spaces needs no quotes if it is the whole command.
func ParseCommand(line string) ([]string, error) {
	if _, err := exec.LookPath(line); err == nil {
		return []string{line}, nil
	}
	words, err := splitWords(line)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("`%s` is not a command: it is empty, or a quote is left open", line)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		here := "." + string(filepath.Separator) + words[0]
		if _, err := exec.LookPath(here); err == nil {
			return nil, fmt.Errorf("`%s` is not on PATH; for the one in this folder, write `%s`", words[0], here)
		}
		if _, statError := os.Stat(words[0]); statError == nil {
			return nil, fmt.Errorf("`%s` is not an executable program", words[0])
		}
		return nil, fmt.Errorf("there is no program `%s`", words[0])
	}
	return words, nil
}

// runProcess runs another interpreter on a file. When it returns, the processes
// that the interpreter started have been ended too.
func runProcess(ctx context.Context, command []string, path string, stdout, stderr io.Writer) observation {
	if strings.HasPrefix(path, "-") {
		path = "." + string(filepath.Separator) + path // or it would be taken for a flag
	}
	process := exec.CommandContext(ctx, command[0], slices.Concat(command[1:], []string{path})...)
	process.Stdout, process.Stderr = stdout, stderr
	process.WaitDelay = time.Second // for a process that is left behind with the pipes open
	err := runAsGroup(process)
	if process.ProcessState == nil {
		return observation{cutShort: fmt.Sprintf("the interpreter did not start: %v", err)}
	}
	if crash := crashOf(process.ProcessState); crash != "" {
		return observation{cutShort: fmt.Sprintf("the interpreter crashed (%s)", crash)}
	}
	return observation{status: int(int32(process.ProcessState.ExitCode()))} // on Windows, -1 is unsigned
}
