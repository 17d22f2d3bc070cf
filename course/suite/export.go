package suite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Export writes the tests below a folder. If one is there already with another
// text, someone may have changed it, so nothing is written.
func Export(folder string) error {
	missing := map[string]string{}
	for _, test := range Tests() {
		path := filepath.Join(folder, filepath.FromSlash(test.Name))
		present, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			missing[path] = test.Text
		case err != nil:
			return err
		case string(present) != test.Text:
			return fmt.Errorf("%s is there already and differs, so nothing was written: name another folder", path)
		}
	}
	for path, text := range missing {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return errors.Join(err, os.Remove(path))
		}
	}
	return nil
}
