package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A race is one program, with the command of each side.
type race struct {
	name       string
	ours, peer []string
	input      string // a file for standard input, if any
}

func (b bench) race(program, peer, peerProgram string) race {
	return race{name: filepath.Base(program), ours: []string{b.lectern, "run", program}, peer: []string{peer, peerProgram}}
}

type measure struct {
	elapsed time.Duration
	lines   int
	peakMiB float64
}

func (b bench) report(g group, races []race) error {
	if len(races) == 0 {
		fmt.Printf("%s: left out, as it has no programs here\n\n", g.name)
		return nil
	}
	fmt.Printf("| %s | peer ms | lectern ms | speed-up | peer MiB | lectern MiB |\n|---|--:|--:|--:|--:|--:|\n", g.name)
	logSum := 0.0
	for _, r := range races {
		sides, err := b.compare(r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		peer, ours := sides[0], sides[1]
		ratio := peer.elapsed.Seconds() / ours.elapsed.Seconds()
		logSum += math.Log(ratio)
		fmt.Printf("| %s | %.1f | %.1f | %.2f | %.0f | %.0f |\n",
			r.name, peer.elapsed.Seconds()*1000, ours.elapsed.Seconds()*1000, ratio, peer.peakMiB, ours.peakMiB)
	}
	fmt.Printf("| geometric mean | | | %.2f | | |\n\n", math.Exp(logSum/float64(len(races))))
	return nil
}

// compare measures the peer and lectern in turns. A first run of each, which is
// not timed, gives its peak memory and warms any cache.
func (b bench) compare(r race) (sides [2]measure, err error) {
	commands := [2][]string{r.peer, r.ours}
	for i, command := range commands {
		if sides[i].peakMiB, err = b.peakMemory(command, r.input); err != nil {
			return sides, err
		}
		sides[i].elapsed = math.MaxInt64
	}
	for range *runs {
		for i, command := range commands {
			elapsed, output, err := b.execute(command, r.input)
			if err != nil {
				return sides, err
			}
			sides[i].elapsed, sides[i].lines = min(sides[i].elapsed, elapsed), bytes.Count(output, []byte("\n"))
		}
	}
	// The texts may differ, since each side prints numbers in its own way.
	if sides[0].lines != sides[1].lines {
		return sides, fmt.Errorf("the peer printed %d lines and lectern %d", sides[0].lines, sides[1].lines)
	}
	return sides, nil
}

// peakMemory asks GNU time, as the peak that Go reports of a child includes its parent's.
func (b bench) peakMemory(command []string, input string) (mib float64, err error) {
	report := filepath.Join(b.scratch, "peak")
	if _, _, err := b.execute(append([]string{"time", "-f", "%M", "-o", report}, command...), input); err != nil {
		return 0, err
	}
	text, err := os.ReadFile(report)
	if err != nil {
		return 0, err
	}
	kib, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	return kib / 1024, err
}

func (b bench) execute(command []string, input string) (elapsed time.Duration, output []byte, err error) {
	process := exec.Command(command[0], command[1:]...)
	process.Env = append(os.Environ(), "XDG_CACHE_HOME="+b.scratch)
	if input != "" {
		text, err := os.ReadFile(input)
		if err != nil {
			return 0, nil, err
		}
		process.Stdin = bytes.NewReader(text)
	}
	start := time.Now()
	if output, err = process.Output(); err != nil {
		return 0, nil, fmt.Errorf("%s: %w", strings.Join(command, " "), err)
	}
	return time.Since(start), output, nil
}
