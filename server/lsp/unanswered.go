package lsp

import (
	"sync"
	"time"
)

// lastReplies is how long the end of a session waits for requests in progress.
const lastReplies = time.Second

// unanswered counts the requests in progress. It is no sync.WaitGroup, since a
// request may come during the wait.
type unanswered struct {
	mu    sync.Mutex
	count int
	none  chan struct{} // closed when the count falls to zero
}

// add counts a request until answered is called.
func (u *unanswered) add() (answered func()) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.count == 0 {
		u.none = make(chan struct{})
	}
	u.count++
	return func() {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.count--
		if u.count == 0 {
			close(u.none)
		}
	}
}

func (u *unanswered) wait() {
	u.mu.Lock()
	count, none := u.count, u.none
	u.mu.Unlock()
	if count > 0 {
		select {
		case <-none:
		case <-time.After(lastReplies):
		}
	}
}
