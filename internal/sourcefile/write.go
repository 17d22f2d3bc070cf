package sourcefile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"lectern/analysis/source"
)

// Encode returns new text in the file's encoding, with its byte order mark.
func (f *File) Encode(text string) ([]byte, error) {
	scheme := encoding.Nop
	switch {
	case bytes.HasPrefix(f.stored, []byte(source.ByteOrderMark)):
		text = source.ByteOrderMark + text
	case bytes.HasPrefix(f.stored, []byte{0xFF, 0xFE}):
		scheme = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(f.stored, []byte{0xFE, 0xFF}):
		scheme = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	if scheme != encoding.Nop && f.Text != "" {
		// Decoding replaces what is not valid, so writing it back would lose that.
		if again, err := scheme.NewEncoder().Bytes([]byte(f.Text)); err != nil || !bytes.Equal(again, f.stored) {
			return nil, failure("rewrite", f.Name, errors.New("it is not valid UTF-16"))
		}
	}
	return scheme.NewEncoder().Bytes([]byte(text))
}

// Replace gives a file that came from [Read] a new text, in one step: after any
// failure the old one is still there. It writes through a symbolic link.
func (f *File) Replace(text string) error {
	data, err := f.Encode(text)
	if err != nil {
		return err
	}
	if err := replace(f.Name, data); err != nil {
		return failure("rewrite", f.Name, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	old, err := writable(path)
	if err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".lectern-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()

	keepOwner(temporary, old)
	if _, err := temporary.Write(data); err != nil {
		return err
	}
	if err := errors.Join(temporary.Sync(), temporary.Close(), os.Chmod(temporary.Name(), old.Mode())); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// writable describes a file that the user may change. A rename asks only the
// folder, and would replace a protected file or a device.
func writable(path string) (os.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Mode()&0o222 == 0:
		return nil, errors.New("it is read-only")
	}
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, probe.Close()
}
