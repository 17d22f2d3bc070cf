package sourcefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"lectern/analysis/diag"
)

// InputPath returns where a program's standard input would lie: NAME.in, beside NAME.lox.
func InputPath(program string) string {
	return strings.TrimSuffix(program, filepath.Ext(program)) + ".in"
}

// Input returns the standard input of the program at a path, which is empty if
// it has no file. The text is the same whichever system or editor saved it.
func Input(program string) (string, error) {
	path := InputPath(program)
	info, err := os.Stat(path)
	if err != nil || info.IsDir() || path == program {
		return "", nil
	}
	file, err := ReadRegular(path)
	if tooLarge, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return "", failure("read", path, errors.New(tooLarge.Message))
	}
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(file.Text, "\r\n", "\n"), nil
}

// InputReader is [Input] as a stream. It looks for the file when it is first
// read, so that a program that takes no input never meets an error of that file.
func InputReader(program string) io.RuneReader { return &lazyInput{program: program} }

type lazyInput struct {
	program string
	text    *strings.Reader
}

func (l *lazyInput) ReadRune() (rune, int, error) {
	if l.text == nil {
		text, err := Input(l.program)
		if err != nil {
			return 0, 0, err
		}
		l.text = strings.NewReader(text)
	}
	return l.text.ReadRune()
}
