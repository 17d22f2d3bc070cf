package source

import (
	"sort"
	"unicode/utf8"
)

// This file makes a column cost the same on a line of any length. Columns are counted
// in bytes, code points or UTF-16 units, so converting one means reading the line from
// its start. Column checkpoints store those counts at fixed gaps through the text.
// To convert offset 1000, take the checkpoint at byte 768 and count only the rest.

// checkpointGap is the number of bytes between checkpoints.
const checkpointGap = 256

// A checkpoint is the length of the text up to a character's start, indexed by Unit.
type checkpoint [3]int32

// unitsBefore returns the length of the text up to an offset.
func (f *File) unitsBefore(offset int, unit Unit) int {
	f.checkpointsOnce.Do(func() {
		f.checkpoints = make([]checkpoint, len(f.Text)/checkpointGap+1)
		for i := 1; i < len(f.checkpoints); i++ {
			last := f.checkpoints[i-1]
			between := f.Text[last[Bytes]:RuneStart(f.Text, i*checkpointGap)]
			for u := range last {
				f.checkpoints[i][u] = last[u] + int32(Unit(u).Count(between))
			}
		}
	})
	last := f.checkpoints[offset/checkpointGap]
	return int(last[unit]) + unit.Count(f.Text[last[Bytes]:offset])
}

// skipUnits goes to the last checkpoint that is at most count units into a long
// line. It returns that offset, and how many units are left to go.
func (f *File) skipUnits(line Span, count int, unit Unit) (offset, left int) {
	goal := f.unitsBefore(int(line.Start), unit) + count
	past := sort.Search(len(f.checkpoints), func(i int) bool {
		return int(f.checkpoints[i][unit]) > goal || f.checkpoints[i][Bytes] > line.End
	})
	last := f.checkpoints[past-1]
	return int(last[Bytes]), goal - int(last[unit])
}

// RuneStart moves an offset back to the start of the character that holds it.
func RuneStart(text string, offset int) int {
	for at := offset; at > offset-utf8.UTFMax && at >= 0 && at < len(text); at-- {
		if utf8.RuneStart(text[at]) {
			return at
		}
	}
	return offset
}
