package sourcefile

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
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
// failure the old one is still there. It writes through a symbolic link, and
// refuses a file that has been saved with other contents since it was read.
func (f *File) Replace(text string) error {
	data, err := f.Encode(text)
	if err != nil {
		return err
	}
	if err := replace(f.Name, data, f.isUnchanged); err != nil {
		return failure("rewrite", f.Name, err)
	}
	return nil
}

func (f *File) isUnchanged() bool {
	now, err := Read(f.Name)
	return err == nil && bytes.Equal(now.stored, f.stored)
}

// Write stores text at a path, whether or not there is a file: all of it, or none.
func Write(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		err = replace(path, []byte(text), func() bool { return true })
	} else if err == nil {
		_, err = file.WriteString(text)
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path)
		}
	}
	if err != nil {
		return failure("write", path, err)
	}
	return nil
}

// replace asks isUnchanged at the last moment, since syncing takes a while.
func replace(path string, data []byte, isUnchanged func() bool) error {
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
	if !isUnchanged() {
		return errors.New("it has changed in the meantime")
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
