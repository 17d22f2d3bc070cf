package repl

import (
	"cmp"
	"context"
	"strings"

	"lectern/analysis"
	"lectern/analysis/diag"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
	"lectern/interp/view"
)

// viewer returns the command that shows a stage of some code, without running it.
func viewer(stage view.Stage) func(*Session, context.Context, string) error {
	return func(s *Session, _ context.Context, code string) error {
		code = cmp.Or(code, s.lastEntry)
		if code == "" {
			return s.refuse("there is no entry yet; write it as `:%s CODE`", stage)
		}
		s.view(s.analyzeArgument(code), stage)
		return nil
	}
}

// analyzeArgument accepts a leading `else`, since the last entry may have had one.
func (s *Session) analyzeArgument(code string) *analysis.File {
	text, options := source.NewFile("<entry>", code), s.parseOptions()
	if analysis.Refusal(s.Language(), text) != nil {
		return s.analyze(text)
	}
	return analysis.Resolve(s.Language(), parseEntry(s.Language(), text, options, ifUntaken), options.Environment)
}

func (s *Session) view(file *analysis.File, stage view.Stage) {
	var out strings.Builder
	err := view.Write(&out, file, view.View{Stage: stage, Format: diag.Pretty})
	s.say(out.String())
	if errors := stage.Errors(file); len(errors) > 0 {
		s.report(engine.StatusStaticError, errors...)
	} else if err != nil {
		_ = s.refuse("%v", err)
	}
}

func (s *Session) ir(_ context.Context, code string) error {
	switch file := s.analyzeArgument(code); {
	case !llvmir.Supports(s.Language()) || len(file.Errors) > 0:
		s.view(file, view.IR) // which says why not
	case s.isPaused():
		return s.refuse("`:ir` is not available while a program is paused")
	case s.isGuest():
		return s.refuse("`:ir` is not available in an embedded interpreter")
	case code != "":
		trial := s.recordedModule()
		trial.Add(file)
		s.sayItems(trial, file)
	case s.ShowIR:
		s.ShowIR, s.module = false, nil
		s.sayf("IR is off.")
	default:
		s.ShowIR = true
		s.sayf("IR is on.")
	}
	return nil
}

// irModule returns the module that grows with each entry while the IR is shown.
func (s *Session) irModule() *llvmir.Module {
	if s.module == nil {
		s.module = s.recordedModule()
	}
	return s.module
}

// recordedModule makes a module of the entries so far.
func (s *Session) recordedModule() *llvmir.Module {
	var module llvmir.Module
	env := lang.NewEnvironment(s.Language())
	for _, item := range itemsOf(s.Language(), string(s.record.text)) {
		file := analysis.Analyze(s.Language(), source.NewFile("<entry>", item), lang.ParseOptions{Environment: env, Interactive: true})
		if len(file.Errors) == 0 { // else it uses what was defined at a breakpoint
			module.Add(file)
			file.Export(env)
		}
	}
	return &module
}

func (s *Session) sayItems(module *llvmir.Module, file *analysis.File) {
	for _, item := range module.Items(file) {
		s.say(item.String())
	}
}
