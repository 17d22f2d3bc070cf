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
	if err := r.checkName(); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Dir(r.path), 0o777)
}

func (r reportFile) checkName() error {
	if analysis.IsProgram(r.path) { // as in `--junit *.lox`
		return r.wouldOverwrite()
	}
	if info, err := os.Stat(r.path); err == nil && info.IsDir() || os.IsPathSeparator(r.path[len(r.path)-1]) {
		return usageErrorf("%s is a folder; name a file for the report, as in `--%s %s`", r.path, r.flag, filepath.Join(r.path, r.example))
	}
	return nil
}

func (r reportFile) wouldOverwrite() error {
	return usageErrorf("--%s would write over %s; name a file for the report, as in `--%[1]s %[3]s`", r.flag, r.path, r.example)
}

func (r reportFile) checkWritable() error {
	if r.isDevice() {
		return nil
	}
	return sourcefile.CheckWrite(r.path)
}

// isDevice reports whether the path names something such as /dev/stdout, which cannot be replaced.
func (r reportFile) isDevice() bool {
	info, err := os.Stat(r.path)
	return err == nil && !info.Mode().IsRegular()
}

func (r reportFile) write(text func() string) error {
	// With --watch, a `make clean` may have removed the folder since.
	if err := r.prepare(); err != nil || r.path == "" {
		return err
	}
	if r.isDevice() {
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
