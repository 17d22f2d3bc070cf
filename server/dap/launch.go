package dap

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/google/go-dap"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/internal/sourcefile"
	"lectern/interp/project"
)

type launchArguments struct {
	Program     string `json:"program"`
	Cwd         string `json:"cwd"`
	Language    string `json:"language"`
	StopOnEntry bool   `json:"stopOnEntry"`
	NoDebug     bool   `json:"noDebug"`
}

func (s *session) launch(r *request) {
	var args launchArguments
	if !r.decode(&args) {
		return
	}
	file, err := s.prepare(args)
	if err != nil {
		r.fail(err)
		return
	}
	if len(file.Errors) > 0 {
		s.refuseToLaunch(r, file.Errors)
		return
	}
	s.debuggee = newDebuggee(s, file, args)
	r.reply(nil)
	s.reviseBreakpoints()
	s.startIfReady()
}

// refuseToLaunch shows a program's static errors in the console, and asks for no dialog:
// VS Code's would offer to open launch.json, where nothing is wrong.
func (s *session) refuseToLaunch(r *request, list []diag.Diagnostic) {
	s.notify("output", dap.OutputEventBody{Category: stderr, Output: diag.Renderer{}.RenderAll(list)})
	first := strings.TrimSpace(diag.Renderer{Format: diag.Short}.Render(&list[0]))
	message := fmt.Sprintf("the program has %s, so it cannot run: %s", diag.Plural(len(list), "error"), first)
	r.respond(dap.Response{Message: message}, dap.ErrorResponseBody{Error: &dap.ErrorMessage{Id: 1, Format: message, ShowUser: false}})
}

// prepare returns the program to launch.
func (s *session) prepare(args launchArguments) (*analysis.File, error) {
	path := localPath(args.Program)
	switch {
	case s.debuggee != nil:
		return nil, errors.New("a program has been launched already")
	case path == "":
		return nil, errors.New("the launch configuration needs a `program`: the path of the file to run")
	case !filepath.IsAbs(path):
		path = filepath.Join(localPath(args.Cwd), path)
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return load(path, args.Language)
}

// load reads and analyses a program. Without a language's name, the extension picks one.
func load(path, languageName string) (*analysis.File, error) {
	language, _ := analysis.LanguageOf(path)
	if languageName != "" {
		language = analysis.LanguageNamed(languageName)
		if language == nil {
			return nil, fmt.Errorf("there is no language `%s`: use one of %s", languageName, strings.Join(analysis.LanguageNames(), ", "))
		}
	}
	stored, err := sourcefile.ReadRegular(path)
	if err != nil {
		return nil, err
	}
	if guess, _ := analysis.GuessLanguage(stored.File); guess != nil && languageName == "" {
		return nil, fmt.Errorf("%s looks like %s, not %s: set `language` to `%s` in the launch configuration", path, guess.Title, language.Title, guess.Name)
	}
	settings, err := project.Load(filepath.Dir(path))
	if err != nil {
		return nil, diag.ErrorWithPlace(err)
	}
	return analysis.Analyze(settings.Dialect(language), stored.File, lang.ParseOptions{}), nil
}
