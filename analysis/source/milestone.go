package source

import (
	"sort"
	"unicode/utf8"
)

// milestoneGap is the number of bytes between milestones. With them a column
// costs the same on a line of any length.
const milestoneGap = 256

// A milestone is the length of the text up to a character's start, in each Unit.
type milestone [3]int32

// unitsBefore returns the length of the text up to an offset.
func (f *File) unitsBefore(offset int, unit Unit) int {
	f.milestonesOnce.Do(func() {
		f.milestones = make([]milestone, len(f.Text)/milestoneGap+1)
		for i := 1; i < len(f.milestones); i++ {
			last := f.milestones[i-1]
			between := f.Text[last[Bytes]:RuneStart(f.Text, i*milestoneGap)]
			for u := range last {
				f.milestones[i][u] = last[u] + int32(Unit(u).Count(between))
			}
		}
	})
	last := f.milestones[offset/milestoneGap]
	return int(last[unit]) + unit.Count(f.Text[last[Bytes]:offset])
}

// skipUnits goes to the last milestone that is at most count units into a long
// line. It returns that offset, and how many units are left to go.
func (f *File) skipUnits(line Span, count int, unit Unit) (offset, left int) {
	goal := f.unitsBefore(int(line.Start), unit) + count
	past := sort.Search(len(f.milestones), func(i int) bool {
		return int(f.milestones[i][unit]) > goal || f.milestones[i][Bytes] > line.End
	})
	last := f.milestones[past-1]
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
