package sourcefile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// writing is held while a file is written. It keeps [Read] from seeing half of a
// rewrite through another hard link, and lets [StopWriting] wait.
var writing sync.RWMutex

// StopWriting waits until no file is half written, and blocks all later writes
// for ever. It is for a process that is about to exit.
func StopWriting() { writing.Lock() }

// Replace gives a file that came from [Read] a new text, and changes nothing
// else about it. After a failure the old text is still there. It refuses a file
// that has been saved with other contents since it was read.
func (f *File) Replace(text string) error {
	data, err := f.Encode(text)
	if err != nil {
		return err
	}
	writing.Lock()
	defer writing.Unlock()
	if err := replace(f.Name, []byte(f.stored), data); err != nil {
		return failure("rewrite", f.Name, err)
	}
	return nil
}

// Write stores text at a path, whether or not there is a file: all of it, or none.
func Write(path, text string) error {
	writing.Lock()
	defer writing.Unlock()
	err := create(path, text)
	if errors.Is(err, fs.ErrExist) {
		var old []byte
		old, err = contentsOf(path)
		if err == nil {
			err = replace(path, old, []byte(text))
		}
	}
	if err != nil {
		return failure("write", path, err)
	}
	return nil
}

// CheckWrite returns the error that [Write] would for a path, as far as that can be
// known beforehand. It changes no file.
func CheckWrite(path string) error {
	writing.Lock()
	defer writing.Unlock()
	err := create(path, "")
	switch {
	case err == nil:
		err = os.Remove(path)
	case errors.Is(err, fs.ErrExist):
		var file *os.File
		file, err = openToWrite(path)
		if err == nil {
			err = file.Close()
		}
	}
	if err != nil {
		return failure("write", path, err)
	}
	return nil
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	err = cmp.Or(err, file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

var errNotRegular = errors.New("it is not a regular file")

func contentsOf(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return os.ReadFile(path)
}

// replace first writes the new data to a temporary file. Renaming that over the
// old one is atomic, but makes it another file, so it is done only if nobody
// could tell. A file with a second hard link or an ACL, say, is overwritten
// instead, and the temporary file is the copy that outlasts a power cut.
func replace(path string, old, data []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	file, err := openToWrite(path)
	if err != nil {
		return err
	}
	defer file.Close()
	temporary, err := writeTemporary(filepath.Dir(path), data)
	if err != nil {
		return err
	}
	isNeeded := false
	defer func() {
		if !isNeeded {
			_ = os.Remove(temporary)
		}
	}()

	// This comes last, since writing to the disk takes a while.
	now, err := contentsOf(path)
	switch {
	case err != nil:
		return err
	case bytes.Equal(now, data): // it was rewritten through another hard link
		return nil
	case !bytes.Equal(now, old):
		return errors.New("it has changed in the meantime")
	}

	if makeAlike(temporary, path) && os.Rename(temporary, path) == nil {
		return nil
	}
	err = overwrite(file, data)
	if err != nil && overwrite(file, old) != nil {
		isNeeded = true
		return fmt.Errorf("%v; it may be damaged, but all of its new text is in %s", cause(err), temporary) //nolint:errorlint // failure would show only the cause
	}
	return err
}

// openToWrite opens a file that the user may change. A rename asks only the
// folder, and would replace a protected file or a device.
func openToWrite(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errNotRegular
	case info.Mode()&0o222 == 0:
		return nil, errors.New("it is read-only")
	}
	return os.OpenFile(path, os.O_WRONLY, 0)
}

// writeTemporary stores data in a new file that only its owner can read. That is
// in the folder, or in the system's temporary one if the folder is protected.
func writeTemporary(folder string, data []byte) (path string, err error) {
	const pattern = ".lectern-*.tmp"
	file, err := os.CreateTemp(folder, pattern)
	if errors.Is(err, fs.ErrPermission) {
		file, err = os.CreateTemp("", pattern)
	}
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	err = cmp.Or(err, file.Sync(), file.Close())
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return file.Name(), err
}

// overwrite writes over the old bytes before it cuts off the rest, so that the
// file keeps its room on the disk until the write has worked.
func overwrite(file *os.File, data []byte) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.Mode()&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
		defer file.Chmod(info.Mode()) //nolint:errcheck // a write clears these bits, and only the owner may set them
	}
	if _, err := file.WriteAt(data, 0); err != nil {
		return err
	}
	return cmp.Or(file.Truncate(int64(len(data))), file.Sync())
}
