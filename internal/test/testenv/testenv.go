// Package testenv finds what tests need from outside their own package: the
// module's files, shared suites, other programs and the lectern binary.
package testenv

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// requireTools names the variable that turns a skip for a missing program into a failure.
const requireTools = "LECTERN_REQUIRE_TOOLS"

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for err == nil {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			err = errors.New("no go.mod above the working directory")
		}
		dir = filepath.Dir(dir)
	}
	t.Fatal(err)
	return ""
}

// Shared returns the path of a file or folder in ../shared, beside the module.
// It skips the test if that is not there.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s beside the module", name)
	}
	return path
}

// Program returns the path of the first of the named programs that is on PATH.
// If none is, it skips the test, or fails it when LECTERN_REQUIRE_TOOLS is set.
func Program(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	lacks(t, strings.Join(names, " or "))
	return ""
}

func lacks(t testing.TB, program string) {
	t.Helper()
	if os.Getenv(requireTools) != "" {
		t.Fatalf("needs %s on PATH", program)
	}
	t.Skipf("needs %s on PATH", program)
}

var binary struct {
	once sync.Once
	path string
	err  error
}

// Binary returns the path of cmd/lectern, which it builds once for each test
// process. The file is named lectern and is alone in its folder, so that the
// folder can go on PATH. Where there is no Go to build it, as under Wine,
// LECTERN_BINARY names one.
func Binary(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("LECTERN_BINARY"); path != "" {
		return path
	}
	root := Root(t)
	binary.once.Do(func() { binary.path, binary.err = build(root) })
	if binary.err != nil {
		t.Fatal(binary.err)
	}
	return binary.path
}

// build puts the binary beside the test's own, in a folder that `go test` removes.
func build(root string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	path := filepath.Join(self+".bin", "lectern")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	command := exec.Command("go", "build", "-o", path, "./cmd/lectern")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building lectern: %w\n%s", err, output)
	}
	return path, dependOnSources(root)
}

// dependOnSources lists the folders of the binary's code. The cache of `go test`
// sees that, and so runs the test again after a change in any of them.
func dependOnSources(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != root && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name()[0] == '.') {
			return fs.SkipDir
		}
		return err
	})
}

// oldestLLVM is the first version that reads the type ptr, which lectern's modules use.
const oldestLLVM = 15

var llvmVersion = regexp.MustCompile(`LLVM version (\d+)`)

// LLVM is [Program] for one of LLVM's, such as lli. It prefers the newest version,
// and one that is too old counts as missing.
func LLVM(t testing.TB, name string) string {
	t.Helper()
	var names []string
	for version := 22; version >= oldestLLVM; version-- {
		names = append(names, fmt.Sprint(name, "-", version))
	}
	path := Program(t, append(names, name)...)
	output, err := exec.CommandContext(t.Context(), path, "--version").Output()
	match := llvmVersion.FindSubmatch(output)
	if err != nil || match == nil {
		t.Fatalf("%s --version printed %q, with error %v", path, output, err)
	}
	if version, _ := strconv.Atoi(string(match[1])); version < oldestLLVM {
		lacks(t, fmt.Sprintf("%s of LLVM %d or later", name, oldestLLVM))
	}
	return path
}

// UseProcessors sets how many Go has for the rest of a test, whatever the machine has.
func UseProcessors(t testing.TB, count int) {
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}
