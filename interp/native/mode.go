package native

import (
	"fmt"
	"os"
)

// A Mode says when code is compiled.
type Mode string

// The modes, by their names in the environment variable.
const (
	// On compiles what has run often, as far as that is likely to pay.
	On Mode = "on"
	// Hot compiles all that has run often. Unlike On, it does the same in every run, as tests and listings need.
	Hot Mode = "hot"
	// Off compiles nothing.
	Off Mode = "off"
	// Eager compiles all code when it first runs. It is for tests.
	Eager Mode = "eager"
	// Stress compiles code after a few runs, and fails its checks and allocations at random. It is for tests.
	Stress Mode = "stress"
)

// Variable is the environment variable that picks the mode.
const Variable = "LECTERN_JIT"

// ModeFromEnvironment returns the mode that the user has asked for. With an error, it is the default.
func ModeFromEnvironment() (Mode, error) {
	switch mode := Mode(os.Getenv(Variable)); mode {
	case "":
		return On, nil
	case On, Off, Hot, Eager, Stress:
		return mode, nil
	default:
		return On, fmt.Errorf("%s is %q, but must be %s, %s, %s, %s or %s", Variable, mode, On, Off, Hot, Eager, Stress)
	}
}

// A policy holds the numbers that say when to compile.
type policy struct {
	// hot is how many calls, or rounds of a loop, make code worth compiling.
	hot int
	// rewarm is how many the interpreter does after code has been thrown away, to see what has changed.
	rewarm int
	// tolerated is how many checks may fail before that. It doubles with every second version.
	tolerated int
	// weighsCosts means that code is compiled and run only while that saves time: see account.go.
	weighsCosts bool
}

func (m Mode) policy() policy {
	switch m {
	case Eager:
		return policy{hot: 1, rewarm: 1, tolerated: 1}
	case Stress:
		return policy{hot: 3, rewarm: 2, tolerated: 2}
	default:
		// Compiling takes about as long as interpreting the same code some thousand times.
		return policy{hot: 4000, rewarm: 200, tolerated: 30, weighsCosts: m == On}
	}
}
