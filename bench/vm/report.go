package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const summaryHead = "| Programs | Peer | Speed-up | Worst | Most MiB above the peer |\n|---|---|--:|--:|--:|\n"

// A column compares lectern with one of the sides of each race.
type column struct {
	title string
	side  int
	// discount is taken off the peer's time.
	discount time.Duration

	speedUps, extraMiB []float64
}

// report races a group's programs and prints their table. It returns its rows of the summary.
func (b bench) report(g group) (summary []string, err error) {
	programs, err := g.programs(b)
	if err != nil {
		return nil, err
	}
	if len(programs) == 0 {
		fmt.Printf("%s: left out, as it has no programs here\n\n", g.name)
	}
	programs = slices.DeleteFunc(programs, func(p string) bool { return !strings.Contains(filepath.Base(p), *match) })
	sides := append([]peer{b.ours()}, b.peersOf(g)...)
	if len(programs) == 0 || len(sides) == 1 {
		return nil, nil
	}
	columns, err := b.columnsFor(sides)
	if err != nil {
		return nil, err
	}

	fmt.Printf("| %s | lectern ms | MiB |", g.name)
	for _, c := range columns {
		fmt.Printf(" %s ms | MiB | speed-up |", c.title)
	}
	fmt.Printf("\n|---|--:|--:|%s\n", strings.Repeat("--:|--:|--:|", len(columns)))
	for _, program := range programs {
		measures, err := b.race(g, sides, program)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", program, err)
		}
		ours := measures[0]
		fmt.Printf("| %s | %.1f | %.0f |", filepath.Base(program), milliseconds(ours.time), ours.peakMiB)
		for _, c := range columns {
			theirs := measures[c.side]
			elapsed := milliseconds(max(theirs.time-c.discount, 0))
			speedUp := elapsed / milliseconds(ours.time)
			c.speedUps, c.extraMiB = append(c.speedUps, speedUp), append(c.extraMiB, ours.peakMiB-theirs.peakMiB)
			fmt.Printf(" %.1f | %.0f | %.2f |", elapsed, theirs.peakMiB, speedUp)
		}
		fmt.Println()
	}
	fmt.Print("| geometric mean | | |")
	for _, c := range columns {
		mean := geometricMean(c.speedUps)
		fmt.Printf(" | | %.2f |", mean)
		summary = append(summary,
			fmt.Sprintf("| %s | %s | %.2f | %.2f | %.0f |\n", g.name, c.title, mean, slices.Min(c.speedUps), slices.Max(c.extraMiB)))
	}
	fmt.Print("\n\n")
	return summary, nil
}

func (b bench) columnsFor(sides []peer) ([]*column, error) {
	var columns []*column
	for i := 1; i < len(sides); i++ {
		columns = append(columns, &column{title: sides[i].name, side: i})
		if sides[i].startsSlowly {
			startUp, err := b.startUpTime(sides[i])
			if err != nil {
				return nil, err
			}
			columns = append(columns, &column{title: sides[i].name + " without start-up", side: i, discount: startUp})
		}
	}
	return columns, nil
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func geometricMean(numbers []float64) float64 {
	sum := 0.0
	for _, n := range numbers {
		sum += math.Log(n)
	}
	return math.Exp(sum / float64(len(numbers)))
}
