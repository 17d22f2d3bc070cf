package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lectern/internal/test/testenv"
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testenv.Root(t), "docs", "*.md"))
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
	links := 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			links++
			path, anchor := page, match[2]
			if match[1] != "" {
				path = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(path); err != nil || anchor != "" && !anchorsOf(path)[anchor] {
				t.Errorf("%s: %s%s leads nowhere", filepath.Base(page), match[1], anchor)
			}
		}
	}
	if links == 0 {
		t.Error("found no link in the docs")
	}
}

// anchorsOf returns those that GitHub makes of a page's headings.
func anchorsOf(path string) map[string]bool {
	text, _ := os.ReadFile(path)
	anchors, dropped := map[string]bool{}, regexp.MustCompile(`[^\w -]`)
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			words := strings.Fields(dropped.ReplaceAllString(strings.ToLower(line), ""))
			anchors["#"+strings.Join(words, "-")] = true
		}
	}
	return anchors
}
