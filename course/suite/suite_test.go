package suite_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lectern/analysis/book"
	"lectern/course/suite"
)

func TestEachChapterAddsTenTestsWithHints(t *testing.T) {
	head := regexp.MustCompile(`^// chapter: (\d+)(?:, (\d+)| only)\r?\n// hint: .{10,140}\.\r?\n`)
	counts, names := map[string]int{}, map[string]bool{}
	for _, test := range suite.Tests() {
		match := head.FindStringSubmatch(test.Text)
		if match == nil || names[test.Name] {
			t.Fatalf("%s needs its chapters, a hint and a name of its own", test.Name)
		}
		names[test.Name] = true
		if !strings.Contains(test.Name, "/print_") {
			counts[match[1]]++
			counts[match[2]]++
		}
	}
	for number := range int(book.CLast) + 1 {
		var chapter book.Chapter
		if name := strconv.Itoa(number); chapter.Set(name) == nil && counts[name] < 10 {
			t.Errorf("chapter %s has %d tests", name, counts[name])
		}
	}
}

func TestExportKeepsAChangedTest(t *testing.T) {
	folder := t.TempDir()
	for range 2 {
		if err := suite.Export(folder); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(folder, "expressions", "print_add.lox")
	if text, _ := os.ReadFile(path); !strings.HasSuffix(string(text), "\nprint 2 + 3; // expect: 5\n") {
		t.Errorf("%s holds %q", path, text)
	}
	if err := os.WriteFile(path, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	err := suite.Export(folder)
	if text, _ := os.ReadFile(path); err == nil || string(text) != "mine" {
		t.Errorf("got %v, and the file holds %q", err, text)
	}
}
