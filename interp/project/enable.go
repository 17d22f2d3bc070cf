package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"lectern/analysis/lox"
	"lectern/analysis/source"
	"lectern/internal/sourcefile"
)

// PathFor returns that of the settings for a folder, which need not exist yet.
func PathFor(folder string) string { return cmp.Or(Find(folder), filepath.Join(folder, FileName)) }

// Enable adds an extension to the settings for a folder, and keeps all else in their text.
func Enable(folder, extension string) error {
	set, err := lox.Language.ExtensionSet(extension)
	if err != nil {
		return err
	}
	path := PathFor(folder)
	stored, err := sourcefile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return sourcefile.Write(path, fmt.Sprintf("[lox]\nenable = [%q]\n", extension))
	} else if err != nil {
		return err
	}
	r := read(stored.File)
	if r.mistake != nil {
		return r.mistake
	}
	if r.Enable&set == set {
		return nil
	}
	// TOML has many ways to write one table, so each edit is read back to see if it fits.
	for _, edit := range r.waysToAdd(strconv.Quote(extension)) {
		edit.Text = source.WithNewlines(edit.Text, source.LineBreak(stored.Text))
		text := source.Apply(stored.Text, []source.Edit{edit})
		if after, err := Parse(source.NewFile(path, text)); err == nil && after.Enable == r.Enable|set {
			return stored.Replace(text)
		}
	}
	return fmt.Errorf("add `%s` to `enable` in %s by hand", extension, path)
}

func (r *reader) waysToAdd(item string) []source.Edit {
	text, line := r.file.Text, "enable = ["+item+"]"
	after := func(span source.Span, mark string) int32 {
		return span.End + int32(strings.Index(text[span.End:], mark)) + 1
	}
	if last, found := r.lastItems[enableKey]; found {
		return []source.Edit{source.Insert(last.End, ", "+item)}
	}
	if key, found := r.keys[enableKey]; found {
		return []source.Edit{source.Insert(after(key, "["), item)}
	}
	if table, found := r.keys["lox"]; found {
		return []source.Edit{
			source.Insert(int32(source.LineEnd(text, int(table.End))), "\n"+line),
			source.Insert(after(table, "{"), line+", "),
			source.Insert(0, "lox."+line+"\n"),
		}
	}
	return []source.Edit{source.Insert(int32(len(text)), "\n[lox]\n"+line+"\n")}
}
