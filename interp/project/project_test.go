package project_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lectern/analysis/diag"
	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/interp/project"
)

func describe(s project.Settings) string {
	text := fmt.Sprint(lox.Language.ExtensionNames(s.Enable), s.Ignore)
	for _, native := range s.Natives {
		text += " " + lox.Language.Signature(&native)
	}
	return text
}

func TestVersion1AsPeopleSaveIt(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.toml")
	if err != nil {
		t.Fatal(err)
	}
	const want = "[break lambda] [unused-parameter foreign-syntax] fun readFile(path) fun printf(format, ...) fun now() fun anything(...)"
	plain := source.NormalizeNewlines(string(data))
	for _, text := range []string{plain, source.ByteOrderMark + source.WithNewlines(plain, "\r\n"), strings.ReplaceAll(plain, `"`, "'")} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, project.FileName), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if settings, err := project.Load(filepath.Join(folder, "a", "b")); err != nil || describe(settings) != want {
			t.Errorf("got %s, %v", describe(settings), err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"[lox]\nenable = [\"break\"\n\nx":            "4 this is not TOML",
		"[lox]\nenable = []\nenable = []":            "this is not TOML",
		"\n[chek]":                                   "2 there is no setting `chek`: did you mean `[check]`?",
		"[lox]\nenabled = []":                        "2 there is no setting `lox.enabled`: did you mean `enable`, under `[lox]`?",
		"enable = []":                                "1 there is no setting `enable`: did you mean `enable`, under `[lox]`?",
		"[lox]\ncompareWith = 'rm'":                  "2 there is no setting `lox.compareWith`",
		"[lox]\nenable = [\n'break',\n'lamda']":      "4 Lox has no extension `lamda`: did you mean `lambda`?",
		"[lox]\nenable = 'break'":                    "2 `lox.enable` cannot have this value",
		"lox = 1":                                    "1 `lox` cannot have this value",
		"[[lox]]":                                    "1 `lox` cannot be written like this",
		"[lox]\nenable = [1]":                        "2 `lox.enable` must be a list of strings",
		"[lox]\nnatives = ['f(a']":                   "2 `f(a` is not the head of a function",
		"[lox]\nnatives = ['print(a)']":              "2 `print(a)` is not the head of a function",
		"[check]\nignore = ['unused-paramer']":       "2 there is no warning `unused-paramer`: did you mean `unused-parameter`?",
		"lox = { natives = ['f(..., a)'] }\n[check]": "1 `f(..., a)` is not the head",
	} {
		_, err := project.Parse(source.NewFile(project.FileName, text))
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok || !strings.Contains(fmt.Sprint(d.LineNumber(), " ", d.Message, ": ", d.Help), want) {
			t.Errorf("%q: got %+v, want %s", text, d, want)
		}
	}
}

func TestEnableKeepsTheRestOfTheText(t *testing.T) {
	for before, want := range map[string]string{
		"[lox]\nenable = [\n  'break', # why\n]\n": "[lox]\nenable = [\n  'break', \"ternary\", # why\n]\n",
		"[lox]\nenable = []":                       "[lox]\nenable = [\"ternary\"]",
		"[lox] # mine\r\nnatives = []\r\n":         "[lox] # mine\r\nenable = [\"ternary\"]\r\nnatives = []\r\n",
		"[check]\nignore = []":                     "[check]\nignore = []\n[lox]\nenable = [\"ternary\"]\n",
		"lox.natives = []\n":                       "lox.enable = [\"ternary\"]\nlox.natives = []\n",
		"lox = {natives = []}\n":                   "lox = {enable = [\"ternary\"], natives = []}\n",
		"lox.enable = ['all']":                     "lox.enable = ['all']",
	} {
		folder := t.TempDir()
		path := filepath.Join(folder, project.FileName)
		err := errors.Join(os.WriteFile(path, []byte(before), 0o666), project.Enable(folder, "ternary"))
		if got, _ := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%q became %q, %v", before, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[lox]\nenable = ['break']\nnatives = ['f(a, ...)']\n[check]\nignore = ['type']")
	f.Add("lox = {enable = [[1]], 'natives'.x = 2}")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := project.Parse(source.NewFile(project.FileName, text))
		if d, ok := errors.AsType[*diag.Diagnostic](err); err != nil && (!ok || int(d.Span.End) > len(text)) {
			t.Errorf("got %v", err)
		}
	})
}
