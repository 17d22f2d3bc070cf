package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// compareOutput checks that a peer has printed what lectern has, or only as many lines.
func compareOutput(got, want string, digits int, onlyCount bool) error {
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	if len(gotLines) != len(wantLines) {
		return fmt.Errorf("printed %d lines, and lectern %d", len(gotLines)-1, len(wantLines)-1)
	}
	if onlyCount {
		return nil
	}
	for i, line := range gotLines {
		if line != wantLines[i] && !isSameNumber(line, wantLines[i], digits) {
			return fmt.Errorf("printed %q on line %d, and lectern %q", line, i+1, wantLines[i])
		}
	}
	return nil
}

// isSameNumber reports whether two lines are numbers that agree to so many digits, or wholly if that is zero.
func isSameNumber(a, b string, digits int) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	if errX != nil || errY != nil {
		return false
	}
	return x == y || digits > 0 && math.Abs(x-y) <= math.Abs(y)*math.Pow10(1-digits)
}
