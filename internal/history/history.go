// Package history stores the entries of the REPL.
//
// Every later release must read this format, which docs/repl.md describes. A
// record is a line of a version, a language and a quoted entry. It is appended in
// one write, so REPLs need no lock, and starts with a line feed of its own, so a
// torn record spoils no other.
package history

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

const version = "1"

// recalled is how many bytes at the end of the file are read. The rest is kept, but not offered.
const recalled = 8 << 20

// A File is the path of a history.
type File string

// Default returns the history in the user's state folder.
func Default() (File, error) {
	folder, err := stateFolder()
	return File(filepath.Join(folder, "lectern", "history")), err
}

func stateFolder() (string, error) {
	if folder := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	if runtime.GOOS == "windows" {
		return os.UserCacheDir() // %LocalAppData%
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state"), err
}

func prefix(language string) string { return version + " " + language + " " }

// Append adds an entry. The file and its folder are for their owner alone.
func (f File) Append(language, entry string) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	err = makePrivate(file)
	if err == nil {
		_, err = file.WriteString("\n" + prefix(language) + strconv.Quote(entry) + "\n")
	}
	return errors.Join(err, file.Close())
}

// makePrivate takes away the rights of others, which a copied file may have. A link to the null device is left alone.
func makePrivate(file *os.File) error {
	info, err := file.Stat()
	if err != nil || runtime.GOOS == "windows" || !info.Mode().IsRegular() || info.Mode()&0o077 == 0 {
		return err
	}
	return file.Chmod(0o600)
}

// Entries returns those of a language, oldest first. It passes over any line that it does not understand.
func (f File) Entries(language string) ([]string, error) {
	text, err := f.tail()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []string
	for line := range strings.Lines(text) {
		if quoted, found := strings.CutPrefix(line, prefix(language)); found {
			if entry, err := strconv.Unquote(strings.TrimRight(quoted, "\r\n")); err == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, err
}

func (f File) tail() (string, error) {
	file, err := os.Open(string(f))
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	}
	start := max(0, info.Size()-recalled)
	data, err := io.ReadAll(io.NewSectionReader(file, start, info.Size()-start))
	text := string(data)
	if start > 0 {
		_, text, _ = strings.Cut(text, "\n")
	}
	return text, err
}
