package lineedit

import (
	"bytes"
	"context"
	"time"
)

// A watcher looks out for Ctrl-C and Ctrl-Z while no entry is being read, since
// in raw mode they raise no signal. The feed is its alone from start to stop.
type watcher struct {
	editor    *Editor
	interrupt func()
	stop      func()
}

// watchDelay lets a quick entry finish unwatched, so that a Ctrl-C which was typed ahead keeps its place.
const watchDelay = 100 * time.Millisecond

const ctrlC, ctrlZ = 0x03, 0x1a

func (w *watcher) start() {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	timer := time.AfterFunc(watchDelay, func() {
		defer close(done)
		w.watch(ctx)
	})
	w.stop = func() {
		cancel()
		if !timer.Stop() {
			<-done
		}
	}
}

func (w *watcher) watch(ctx context.Context) {
	keys := w.editor.keys
	for seen := 0; ctx.Err() == nil; {
		data := keys.Buffered()
		i := bytes.IndexAny(data[seen:], string([]byte{ctrlC, ctrlZ}))
		if i < 0 {
			seen = len(data)
			if err := w.editor.fill(ctx, true); err != nil {
				return
			}
			continue
		}
		// Like the terminal itself, these keys drop what was typed ahead of them.
		taken := keys.Take(seen + i + 1)
		if taken[seen+i] == ctrlZ {
			w.editor.suspend()
		} else {
			w.interrupt()
		}
		seen = 0
	}
}
