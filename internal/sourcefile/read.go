// Package sourcefile finds, reads and rewrites programs on disk. Reading is
// bounded, and a rewrite keeps all about a file but its text.
package sourcefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"lectern/analysis/diag"
	"lectern/analysis/source"
)

// A File is a program's text, and how it was stored.
type File struct {
	*source.File
	stored string
}

// Read reads the file at a path. If it is past [source.MaxSize], the error is a
// *diag.Diagnostic.
func Read(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, failure("read", path, err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return ReadFrom(path, f)
	}
	writing.RLock()
	defer writing.RUnlock()
	return read(path, f, info.Size())
}

// ReadRegular is [Read] for a caller that must not wait, as it might for a pipe or a device.
func ReadRegular(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, failure("read", path, errNotRegular)
	}
	return Read(path)
}

// Exists returns the error that [Read] would if there is nothing at a path.
func Exists(path string) error {
	if _, err := os.Stat(path); err != nil {
		return failure("read", path, err)
	}
	return nil
}

// ReadFrom is [Read] for a stream, which may be endless.
func ReadFrom(name string, r io.Reader) (*File, error) { return read(name, r, 0) }

func read(name string, r io.Reader, knownSize int64) (*File, error) {
	var data strings.Builder
	if knownSize <= source.MaxSize {
		data.Grow(int(knownSize))
		if _, err := io.Copy(&data, io.LimitReader(r, source.MaxSize+1)); err != nil {
			return nil, failure("read", name, err)
		}
	}
	if max(knownSize, int64(data.Len())) > source.MaxSize {
		return nil, diag.FileTooLarge(source.NewFile(name, ""))
	}
	file, err := source.Decode(name, data.String())
	if err != nil {
		return nil, failure("read", name, err)
	}
	return &File{file, data.String()}, nil
}

// failure names the user's own path and the cause.
func failure(action, path string, err error) error {
	return fmt.Errorf("cannot %s %s: %w", action, path, cause(err))
}

// cause leaves out the system call, and its path, which may be a temporary one.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
