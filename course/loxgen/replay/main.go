// Replay prints the generated program of a seed, or with -count the observations of
// that many seeds as JSON, so that one build of the VM can be compared with another.
//
//	go run ./course/loxgen/replay -seed 42 > program.lox
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"

	"lectern/course/loxgen"
)

func main() {
	seed := flag.Uint64("seed", 1, "the first seed")
	count := flag.Uint64("count", 0, "run this many programs")
	portable := flag.Bool("portable", false, "print the spelling for clox")
	flag.Parse()

	switch program := loxgen.Generate(*seed); {
	case *count > 0:
		out := json.NewEncoder(os.Stdout)
		for i := range *count {
			if err := out.Encode(loxgen.Run(loxgen.Generate(*seed + i).Text)); err != nil {
				log.Fatal(err)
			}
		}
	case *portable:
		fmt.Print(program.Portable)
	default:
		fmt.Print(program.Text)
	}
}
