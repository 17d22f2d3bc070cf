//go:build unix

package runner

import (
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A watchdog ends the interpreters under test if lectern is killed, and so has no
// chance to. It is a shell that reads lines from a pipe, each of which lists the
// process groups that are running. However lectern ends, the system closes the
// pipe, and the shell then kills the groups of the last line.
type watchdog struct {
	mutex  sync.Mutex
	pipe   io.Writer
	groups []int
}

const watchdogScript = `while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done`

// theWatchdog starts the one watchdog of this process. Where there is no shell,
// the tests run without one.
var theWatchdog = sync.OnceValue(func() *watchdog {
	shell := exec.Command("/bin/sh", "-c", watchdogScript)
	shell.Dir, shell.Env = "/", []string{}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that it outlives a kill of lectern's group
	pipe, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return &watchdog{pipe: io.Discard}
	}
	return &watchdog{pipe: pipe}
})

func (w *watchdog) add(group int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.groups = append(w.groups, group)
	w.send()
}

func (w *watchdog) remove(group int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.groups = slices.DeleteFunc(w.groups, func(other int) bool { return other == group })
	w.send()
}

func (w *watchdog) send() {
	var line strings.Builder
	for _, group := range w.groups {
		line.WriteString(strconv.Itoa(group) + " ")
	}
	_, _ = io.WriteString(w.pipe, line.String()+"\n") // the tests do not depend on the watchdog
}
