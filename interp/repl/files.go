package repl

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/internal/sourcefile"
	"lectern/interp/engine"
	"lectern/interp/project"
)

// pathOf reads a command's argument as a path, which may be in quotes or start with ~.
func pathOf(argument string) string {
	if last := len(argument) - 1; last > 0 && argument[0] == argument[last] && strings.Contains(`"'`, argument[:1]) {
		argument = argument[1:last]
	}
	if rest, found := strings.CutPrefix(argument, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return argument
}

func (s *Session) load(ctx context.Context, argument string) error {
	path := pathOf(argument)
	language, known := analysis.LanguageOf(path)
	if known && language.Name != s.Language().Name {
		return s.refuse("%s is %s; switch with `:lang %s` first", path, language.Title, language.Name)
	}
	settings, err := project.Load(filepath.Dir(path))
	var stored *sourcefile.File
	if err == nil {
		stored, err = sourcefile.Read(path)
	}
	if err == nil {
		err = s.engine.Enable(settings.Dialect(s.Language()).Enabled)
	}
	if d, refused := errors.AsType[*diag.Diagnostic](err); refused {
		s.report(engine.StatusStaticError, *d)
		return nil
	} else if err != nil {
		return s.refuse("%v", err)
	}
	if guess, _ := analysis.GuessLanguage(stored.File); guess != nil && language.Name == s.Language().Name {
		return s.refuse("%s looks like %s; switch with `:lang %s` first", path, guess.Title, guess.Name)
	}
	return s.runFile(ctx, stored.File)
}

func (s *Session) save(ctx context.Context, argument string) error {
	path := pathOf(argument)
	if info, err := os.Stat(path); err == nil && info.Size() > 0 && !s.isAsSaved(path) {
		return s.refuse("%s exists; `:save! %s` replaces it", path, argument)
	}
	return s.saveOver(ctx, argument)
}

func (s *Session) isAsSaved(path string) bool {
	stored, err := sourcefile.Read(path)
	return err == nil && stored.Text == s.record.saved[path]
}

func (s *Session) saveOver(ctx context.Context, argument string) error {
	path := pathOf(argument)
	if language, known := analysis.LanguageOf(path); known && language.Name != s.Language().Name {
		return s.refuse("%s would be run as %s; give it the extension `%s`", path, language.Title, s.Language().FileExtensions[0])
	}
	text, leftOut, err := s.program(ctx)
	if err != nil {
		return s.refuse("nothing was saved: %v", err)
	}
	if err := sourcefile.Write(path, text); err != nil {
		return s.refuse("%v", err)
	}
	if s.record.saved == nil {
		s.record.saved = map[string]string{}
	}
	s.record.saved[path] = text
	s.sayf("Saved to %s.", path)
	if leftOut > 0 {
		s.sayf("Comments there take the place of %s that would fail in a program.", diag.Plural(leftOut, "item"))
	}
	return nil
}
