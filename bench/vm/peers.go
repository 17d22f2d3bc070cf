package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A peer is an implementation that lectern is timed against.
type peer struct {
	name string
	// command is what comes before the file. Its first word may be a variable.
	command []string
	// translate returns the file that the peer runs in place of a program. Nil means the program itself.
	translate func(b bench, program string) (string, error)
	// digits is how many significant digits of a number it prints. Zero means all.
	digits int
	// startsSlowly asks for a second figure, without the time of an empty program.
	startsSlowly bool
	environment  []string
}

var (
	clox = peer{name: "clox", command: []string{"$CLOX"}, digits: 6}
	// patchedClox has the natives that lox.lox needs.
	patchedClox = peer{name: "clox", command: []string{"$LOXLOX_CLOX"}, digits: 6}
	luaJIT      = peer{name: "LuaJIT", command: []string{"luajit"}, translate: writtenIn("bench/lua", ".lua"), digits: 14}
	node        = peer{name: "Node", command: []string{"node"}, translate: writtenIn("bench/javascript", ".js"), startsSlowly: true}
	lli         = peer{name: "lli", command: []string{"lli-22"}, translate: asIR}
	guile       = peer{name: "Guile", command: []string{"guile-3.0"}, translate: asScheme}
)

func (b bench) ours() peer { return peer{name: "lectern", command: []string{b.lectern, "run"}} }

// peersOf returns the peers of a group that were asked for and are installed.
func (b bench) peersOf(g group) []peer {
	off := peer{name: "off", command: b.ours().command, environment: []string{"LECTERN_JIT=off"}}
	baseline := peer{name: "baseline", command: []string{"$BASELINE", "run"}}
	if g.isAgainstOff {
		return []peer{off}
	}
	profiled := peer{name: "profile", command: append(b.ours().command, "--profile")}
	var found []peer
	for _, p := range slices.Concat(g.peers, []peer{off, baseline, profiled}) {
		if !slices.Contains(strings.Split(strings.ToLower(*peerNames), ","), strings.ToLower(p.name)) {
			continue
		}
		path, err := exec.LookPath(os.ExpandEnv(p.command[0]))
		if err != nil {
			fmt.Printf("%s: %s is left out, as it needs %s\n\n", g.name, p.name, p.command[0])
			continue
		}
		p.command = append([]string{path}, p.command[1:]...)
		found = append(found, p)
	}
	return found
}

// writtenIn finds a translation that is kept in a folder, under the name of its Lox program.
func writtenIn(folder, extension string) func(bench, string) (string, error) {
	return func(_ bench, program string) (string, error) {
		path := filepath.Join(folder, strings.TrimSuffix(filepath.Base(program), ".lox")+extension)
		_, err := os.Stat(path)
		return path, err
	}
}

func asIR(b bench, program string) (string, error) {
	module, err := exec.Command(b.lectern, "show", "ir", program).Output()
	if err != nil {
		return "", err
	}
	return b.write(filepath.Base(program)+".ll", module)
}

// asScheme makes one file, which Guile compiles on its first run and then finds in its cache.
func asScheme(b bench, program string) (string, error) {
	shim, err := os.ReadFile("bench/crisp/shim.scm")
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	return b.write(filepath.Base(program)+".scm", slices.Concat(shim, text))
}
