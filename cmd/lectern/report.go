package main

import (
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"

	"lectern/analysis"
	"lectern/internal/sourcefile"
)

// A reportFile is where a flag asks for results to be written. Without a path there is none.
type reportFile struct {
	flag, example string
	path          string
}

// prepare makes the report's folder, so that a path that cannot work fails before the tests run.
func (r reportFile) prepare() error {
	if r.path == "" {
		return nil
	}
	if analysis.IsProgram(r.path) { // as in `--junit *.lox`
		return usageErrorf("--%s would write over %s; name a file for the report, as in `--%[1]s %[3]s`", r.flag, r.path, r.example)
	}
	if info, err := os.Stat(r.path); err == nil && info.IsDir() || os.IsPathSeparator(r.path[len(r.path)-1]) {
		return usageErrorf("%s is a folder; name a file for the report, as in `--%s %s`", r.path, r.flag, filepath.Join(r.path, r.example))
	}
	return os.MkdirAll(filepath.Dir(r.path), 0o777)
}

func (r reportFile) write(text func() string) error {
	// With --watch, a `make clean` may have removed the folder since.
	if err := r.prepare(); err != nil || r.path == "" {
		return err
	}
	if info, err := os.Stat(r.path); err == nil && !info.Mode().IsRegular() { // such as /dev/stdout
		return os.WriteFile(r.path, []byte(text()), 0o666)
	}
	return sourcefile.Write(r.path, text())
}

// newProgressBar returns a bar that draws on standard error, if that is a
// terminal. A failure to draw is of no consequence.
func newProgressBar(total int) *progressbar.ProgressBar {
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetVisibility(isTerminal(os.Stderr)),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionThrottle(30*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
}
