package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"lectern/internal/sourcefile"
)

// The ticks for which a process's output may stay open after it has exited:
// before its children are ended, and then for one that has left the group.
// On a busy machine one long timer could run out before the reader has run at all.
const (
	tick             = 10 * time.Millisecond
	ticksForChildren = 4
	ticksForOutput   = 10
)

// runProcess runs a process, and then ends those that it started.
//
// It makes the pipes itself, since package exec would wait for the children that hold them.
func runProcess(process *exec.Cmd, stdout, stderr io.Writer) Observation {
	notStarted := func(err error) Observation {
		return Observation{Ending: NotRun, Reason: fmt.Sprintf("the interpreter did not start: %v", err)}
	}
	var readers sync.WaitGroup
	defer readers.Wait()
	var readEnds, writeEnds []*os.File
	var isHeldOpen atomic.Bool
	for _, stream := range []io.Writer{stdout, stderr} {
		readEnd, writeEnd, err := os.Pipe()
		if err != nil {
			return notStarted(err)
		}
		defer readEnd.Close()
		defer writeEnd.Close()
		readEnds, writeEnds = append(readEnds, readEnd), append(writeEnds, writeEnd)
		readers.Go(func() {
			if errors.Is(readPipe(stream, readEnd), os.ErrDeadlineExceeded) {
				isHeldOpen.Store(true)
			}
		})
	}
	process.Stdout, process.Stderr = writeEnds[0], writeEnds[1]
	process.WaitDelay = ticksForChildren * tick // for a child that holds standard input open

	endGroup, err := startAsGroup(process)
	if err != nil {
		return notStarted(err)
	}
	for _, writeEnd := range writeEnds {
		writeEnd.Close()
	}
	allRead := make(chan struct{})
	go func() {
		readers.Wait()
		close(allRead)
	}()
	if err := process.Wait(); process.ProcessState == nil {
		endGroup()
		return notStarted(err)
	}
	wasClosed := closesWithin(allRead, ticksForChildren)
	hadChildren := endGroup()
	if !wasClosed && !closesWithin(allRead, ticksForOutput) {
		for _, readEnd := range readEnds {
			if readEnd.SetReadDeadline(time.Now()) != nil { // the pipes of Windows have none
				readEnd.Close()
			}
		}
		<-allRead
	}

	got := Observation{Status: int(int32(process.ProcessState.ExitCode()))} // on Windows, -1 is unsigned
	got.LeftChildren, got.memory = hadChildren || isHeldOpen.Load(), peakMemory(process.ProcessState)
	if crash := crashOf(process.ProcessState); crash != "" {
		got.Ending, got.Reason = Crashed, fmt.Sprintf("the interpreter crashed (%s)", crash)
	}
	return got
}

// readPipe copies a pipe to a stream, until its end or a deadline. On a busy machine
// the deadline can come before the reader has run, so it then reads what is left.
func readPipe(stream io.Writer, pipe *os.File) error {
	_, err := io.Copy(stream, pipe)
	if errors.Is(err, os.ErrDeadlineExceeded) && pipe.SetReadDeadline(time.Now().Add(ticksForOutput*tick)) == nil {
		_, err = io.Copy(stream, pipe)
	}
	return err
}

func closesWithin(done <-chan struct{}, ticks int) bool {
	for range ticks {
		select {
		case <-done:
			return true
		case <-time.After(tick):
		}
	}
	return false
}

// RunScript has the system's shell run a command line in a folder, such as the
// one that builds an interpreter. The error says how it failed, and ends with
// the start of what it wrote.
func RunScript(ctx context.Context, line, folder string, timeout time.Duration) error {
	ctx, cancel := withTimeout(ctx, timeout)
	defer cancel()
	process := shellCommand(ctx, line)
	process.Dir, process.Env = folder, environmentIn(folder)
	const enough = 64 << 10
	stdout, stderr := &head{limit: enough}, &head{limit: enough}
	got := runProcess(process, stdout, stderr)
	reason := fmt.Sprintf("exit status %d", got.Status)
	switch {
	case ctx.Err() != nil:
		reason = context.Cause(ctx).Error()
	case process.ProcessState == nil:
		reason = "the shell did not start"
	case got.Status == 0:
		return nil
	}
	return errors.New(reason + quoted(":", splitLines(cmp.Or(stderr.text.String(), stdout.text.String()))))
}

// environmentIn returns the environment of a process that runs in another folder,
// without the variables that tell where lectern was started.
func environmentIn(folder string) []string {
	return append(os.Environ(), "PWD="+sourcefile.RealPath(folder), "OLDPWD=")
}
