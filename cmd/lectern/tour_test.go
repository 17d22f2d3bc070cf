package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lectern/analysis/source"
	"lectern/internal/test/testenv"
)

// The page's programs name their files in a first line of comment. Each console
// block is one command and all that it writes.
func TestTheTourShowsRealOutput(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "tour.md"))
	if err != nil {
		t.Fatal(err)
	}
	text, folder := source.NormalizeNewlines(string(page)), t.TempDir()
	for _, program := range regexp.MustCompile("(?ms)^```\\w+\n(// (\\S+)\n.*?)^```$").FindAllStringSubmatch(text, -1) {
		if err := os.WriteFile(filepath.Join(folder, program[2]), []byte(program[1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	blocks := regexp.MustCompile("(?ms)^```console\n\\$ lectern ([^\n]*)\n(.*?)^```$").FindAllStringSubmatch(text, -1)
	if len(blocks) == 0 || len(blocks) != strings.Count(text, "```console") {
		t.Fatalf("only %d of the console blocks start with a command", len(blocks))
	}
	for _, block := range blocks {
		command := exec.CommandContext(t.Context(), "lectern", strings.Fields(block[1])...)
		command.Dir = folder
		got, err := command.CombinedOutput()
		if string(got) != block[2] {
			t.Errorf("lectern %s (error: %v) now writes:\n%s", block[1], err, got)
		}
	}
}
