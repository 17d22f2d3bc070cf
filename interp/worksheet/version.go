package worksheet

import (
	"strings"
	"sync"
	"sync/atomic"

	"lectern/analysis/source"
)

// A Version is a document's text between two edits, and what runs have shown about it.
type Version struct {
	Source  *source.File
	results atomic.Pointer[Results]
	// excerpts holds the offset of each part that has been evaluated, by its *source.File.
	excerpts sync.Map
}

// noResults are those of a version that has not run.
var noResults Results

// Results returns what to show. Any goroutine may call it.
func (v *Version) Results() *Results {
	if results := v.results.Load(); results != nil {
		return results
	}
	return &noResults
}

// Clear drops the results.
func (v *Version) Clear(observer Observer) { v.store(&noResults, observer) }

func (v *Version) store(next *Results, observer Observer) {
	before := v.Results()
	v.results.Store(next)
	observer.ResultsChanged(before, next)
}

// excerpt returns a part of the text as a file of its own, for an evaluation.
// Compiled code keeps its file alive, and should not keep all of a large one.
func (v *Version) excerpt(span source.Span) *source.File {
	file := source.NewFile(v.Source.Name, strings.Clone(v.Source.Slice(span)))
	v.excerpts.Store(file, span.Start)
	return file
}

func (v *Version) startOf(excerpt *source.File) (offset int32, found bool) {
	start, found := v.excerpts.Load(excerpt)
	offset, _ = start.(int32)
	return offset, found
}
