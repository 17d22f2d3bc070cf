package native

import (
	"sync/atomic"
	"time"

	"lectern/interp/native/build"
	"lectern/interp/native/codegen"
	"lectern/interp/native/cpu"
)

// A job is the compiling of one version of an entry.
type job struct {
	entry    *entry
	snapshot *build.Snapshot
	// isStale means that something which it may rely on has been freed.
	isStale bool
	began   time.Time
	// isTaken is set by the goroutine that does the work.
	isTaken atomic.Bool

	// done is closed when the rest has been written.
	done chan struct{}
	code *code
	made *compilation
	err  error
	// crash is a panic to pass on, so that a host can recover from it as from any other.
	crash any
	took  time.Duration
}

// bytesPerExit is about what the description of an exit takes.
const bytesPerExit = 300

// work is the part of a job that may run on another goroutine. Only its first call does anything.
func (j *job) work(workspace *codegen.Workspace) {
	if j.isTaken.Swap(true) {
		return
	}
	began := time.Now()
	defer func() {
		j.crash, j.took = recover(), time.Since(began)
		close(j.done)
	}()
	j.err = j.makeCode(workspace)
}

// makeCode fails if the code is too large, or if the system refuses executable memory.
func (j *job) makeCode(workspace *codegen.Workspace) error {
	stubs, err := sharedStubs()
	if err != nil {
		return err
	}
	c := j.code
	j.made, err = translate(j.snapshot, stubs.processor, workspace, c.serial)
	if err != nil {
		return err
	}
	graph, generated := j.made.graph, j.made.code
	c.pages, err = cpu.Install(generated.Bytes, int(c.serial))
	if err != nil {
		return err
	}
	c.exits = make([]exit, 0, len(generated.Exits))
	for _, x := range generated.Exits {
		c.exits = append(c.exits, exit{Exit: graph.Exits[x.Index], places: x.Exit, retry: c.pages.Start + uintptr(x.Retry)})
	}
	c.size = c.pages.Size() + len(c.exits)*bytesPerExit
	c.units, c.shapes, c.globals = graph.Units, graph.Shapes, graph.Globals
	c.isOverBudget = graph.IsOverBudget && j.snapshot.Budget == firstBudget
	return nil
}

// translate takes bytecode to machine code. Its exits report the serial number in their upper bits.
func translate(snapshot *build.Snapshot, processor *codegen.Processor, workspace *codegen.Workspace, serial uint32) (*compilation, error) {
	if inBrowser {
		return nil, errInBrowser
	}
	graph, err := snapshot.Build()
	if err != nil {
		return nil, err
	}
	code, err := processor.Generate(graph.Graph, workspace, uint64(serial)<<exitBits)
	return &compilation{root: snapshot.Root, graph: graph, code: code}, err
}
