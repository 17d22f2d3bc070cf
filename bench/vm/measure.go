package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A measure is the time that counts among a side's runs of one program, and the peak memory of its first.
type measure struct {
	time    time.Duration
	peakMiB float64
}

// race runs a program on each side in turn, several times. The first side is lectern.
// The first round also checks the output, and warms any cache.
func (b bench) race(g group, sides []peer, program string) ([]measure, error) {
	measures := make([]measure, len(sides))
	files := make([]string, len(sides))
	times := make([][]time.Duration, len(sides))
	var want string
	for i, side := range sides {
		var got string
		var err error
		files[i] = program
		if side.translate != nil {
			files[i], err = side.translate(b, program)
		}
		if err == nil {
			measures[i], got, err = b.firstRun(side, files[i], g.input)
		}
		if err != nil {
			return nil, err
		}
		times[i] = append(times[i], measures[i].time)
		if i == 0 {
			want = got
		} else if err := compareOutput(got, want, side.digits, g.printsTimes); err != nil {
			return nil, fmt.Errorf("%s %w", side.name, err)
		}
	}
	start := time.Now()
	for round := 1; round < *runs || time.Since(start) < g.leastTime; round++ {
		for i, side := range sides {
			elapsed, _, err := b.execute(side, files[i], g.input)
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], elapsed)
		}
	}
	for i := range sides {
		measures[i].time = g.countedOf(times[i])
	}
	return measures, nil
}

// countedOf returns the fastest of a few runs, or the median of many, which varies less.
func (g group) countedOf(times []time.Duration) time.Duration {
	slices.Sort(times)
	if g.leastTime > 0 {
		return times[len(times)/2]
	}
	return times[0]
}

// firstRun asks GNU time for the peak memory, as the peak that Go reports of a child includes its parent's.
func (b bench) firstRun(side peer, file, input string) (_ measure, output string, err error) {
	report := filepath.Join(b.scratch, "peak")
	side.command = slices.Concat([]string{"time", "-f", "%M", "-o", report}, side.command)
	elapsed, outputFile, err := b.execute(side, file, input)
	if err != nil {
		return measure{}, "", err
	}
	printed, err := os.ReadFile(outputFile)
	if err != nil {
		return measure{}, "", err
	}
	peak, err := os.ReadFile(report)
	if err != nil {
		return measure{}, "", err
	}
	kib, err := strconv.ParseFloat(string(bytes.TrimSpace(peak)), 64)
	return measure{elapsed, kib / 1024}, string(printed), err
}

// startUpTime returns the time that a peer takes for an empty program.
func (b bench) startUpTime(p peer) (time.Duration, error) {
	empty, err := b.write("empty", nil)
	if err != nil {
		return 0, err
	}
	fastest := time.Duration(math.MaxInt64)
	for range *runs {
		elapsed, _, err := b.execute(p, empty, "")
		if err != nil {
			return 0, err
		}
		fastest = min(fastest, elapsed)
	}
	return fastest, nil
}

// execute runs a file once. Its output goes to a file, so that no side waits for a reader.
func (b bench) execute(side peer, file, input string) (elapsed time.Duration, outputFile string, err error) {
	process := exec.Command(side.command[0], slices.Concat(side.command[1:], []string{file})...)
	process.Env = slices.Concat(os.Environ(), []string{"XDG_CACHE_HOME=" + b.scratch}, side.environment)
	if input != "" {
		text, err := os.ReadFile(input)
		if err != nil {
			return 0, "", err
		}
		process.Stdin = bytes.NewReader(text)
	}
	output, err := os.Create(filepath.Join(b.scratch, "output"))
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = output.Close() }()
	var complaints strings.Builder
	process.Stdout, process.Stderr = output, &complaints

	start := time.Now()
	if err := process.Run(); err != nil {
		return 0, "", fmt.Errorf("%s: %w\n%s", process, err, &complaints)
	}
	elapsed = time.Since(start)
	if *useCPU {
		elapsed = process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	}
	return elapsed, output.Name(), nil
}
