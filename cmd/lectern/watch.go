package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fatih/color"
	"github.com/fsnotify/fsnotify"

	"lectern/analysis"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
)

// settleTime is the quiet that ends a save, which is often several events.
const settleTime = 50 * time.Millisecond

// errChanged is why an action is cancelled when it is about to start again.
var errChanged = errors.New("a file changed")

// watch does an action, and again after each change to the files or folders
// that the paths name, until Ctrl-C. A change cancels an action that is under way.
func watch(paths []string, action func(context.Context) error) error {
	if slices.Contains(paths, standardInput) {
		return usageErrorf("--watch needs a file, not standard input")
	}
	for _, path := range paths {
		if err := sourcefile.Exists(path); err != nil {
			return err
		}
	}
	ctx, stop := interruptible()
	defer stop()
	for ctx.Err() == nil {
		if err := watchOnce(ctx, paths, action); err != nil {
			return err
		}
	}
	return statusInterrupted
}

// watchOnce does the action, and returns after the next change.
func watchOnce(ctx context.Context, paths []string, action func(context.Context) error) error {
	w, err := newWatcher(paths)
	if err != nil {
		return fmt.Errorf("cannot watch for changes: %w", err)
	}
	defer w.Close()

	round, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		w.awaitChange(round)
		cancel(errChanged)
	}()
	err = action(round)
	if isClosedPipe(err) {
		return err
	}
	note := func(text string) { fmt.Fprintln(os.Stderr, colorsFor(os.Stderr).Paint("-- "+text, color.Faint)) }
	if status := report(os.Stderr, err); round.Err() == nil {
		note(fmt.Sprintf("exit status %d; waiting for a change (Ctrl-C to stop)", status))
	}
	<-round.Done()
	if ctx.Err() == nil {
		note("changed; running again")
	}
	return nil
}

// A watcher watches folders, since a watch on a file ends when an editor saves by renaming.
type watcher struct {
	*fsnotify.Watcher
	// files holds those that matter, and folders those in which any program does.
	files, folders map[string]bool
}

func newWatcher(paths []string) (*watcher, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{notifier, map[string]bool{}, map[string]bool{}}
	watched := map[string]bool{}
	for _, folder := range sourcefile.Folders(paths) {
		folder = sourcefile.RealPath(folder)
		w.folders[folder], watched[folder] = true, true
	}
	addFiles := func(paths ...string) {
		for _, path := range paths {
			w.files[path], watched[filepath.Dir(path)] = true, true
		}
	}
	programFolders := map[string]bool{}
	for _, file := range sourcefile.Find(paths, analysis.IsProgram) {
		link := filepath.Join(sourcefile.RealPath(filepath.Dir(file)), filepath.Base(file))
		addFiles(link, sourcefile.InputPath(link), sourcefile.RealPath(file))
		programFolders[filepath.Dir(file)] = true
	}
	for folder := range programFolders {
		// If there are no settings yet, `lectern init` would put them beside the programs.
		newSettings := filepath.Join(sourcefile.RealPath(folder), project.FileName)
		addFiles(newSettings, sourcefile.RealPath(cmp.Or(project.Find(folder), newSettings)))
	}
	for folder := range watched {
		if err := w.addFolder(folder); err != nil {
			return nil, errors.Join(err, w.Close())
		}
	}
	return w, nil
}

// addFolder watches a folder, or for its return if it is gone, as after `make clean`.
func (w *watcher) addFolder(folder string) error {
	err := w.Add(folder)
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		w.files[folder] = true
		err = w.addFolder(parent)
		_ = w.Add(folder) // in case it has just come back
	}
	return err
}

// awaitChange returns once a change has settled, or ctx is done.
func (w *watcher) awaitChange(ctx context.Context) {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-settled:
			return
		case <-w.Errors: // events were lost, so any file may have changed
			settled = time.After(settleTime)
		case event := <-w.Events:
			if w.matters(event) {
				settled = time.After(settleTime)
			}
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	switch {
	case event.Op == fsnotify.Chmod:
		return false
	case w.files[event.Name]:
		return true
	case !w.folders[filepath.Dir(event.Name)] || sourcefile.IsPassedOver(filepath.Base(event.Name)):
		return false
	}
	info, err := os.Stat(event.Name)
	return analysis.IsProgram(event.Name) || filepath.Base(event.Name) == project.FileName || err == nil && info.IsDir()
}
