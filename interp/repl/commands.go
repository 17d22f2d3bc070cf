package repl

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/interp/engine"
	"lectern/interp/view"
)

// A command is an entry that starts with a colon and its name.
type command struct {
	name string
	// argument is as the help shows it: empty for none, in brackets if optional.
	argument string
	help     string
	needs    need
	// run returns an error only to end the loop.
	run func(s *Session, ctx context.Context, argument string) error
}

// A need is a set of conditions under which a command is available.
type need uint8

const (
	ownEngine need = 1 << iota // the session is no guest
	paused
	notPaused
)

func (c command) takesCode() bool { return strings.Contains(c.argument, "CODE") }

func commands() []command {
	return []command{
		{"help", "", "show this list", 0, (*Session).help},
		{"load", "FILE", "run a file here", ownEngine, (*Session).load},
		{"save", "FILE", "write the entries that ran to a new file", ownEngine, (*Session).save},
		{"save!", "FILE", "the same, over a file that exists", ownEngine, (*Session).saveOver},
		{"vars", "", "list the variables and their values", 0, (*Session).vars},
		{"doc", "NAME", "describe a name or a keyword", 0, (*Session).doc},
		{"tokens", "[CODE]", "show the tokens of the code, or of the last entry", 0, viewer(view.Tokens)},
		{"ast", "[CODE]", "show its syntax tree", 0, viewer(view.AST)},
		{"bytecode", "[CODE]", "show its bytecode", 0, viewer(view.Bytecode)},
		{"asm", "[CODE]", "show its machine code", 0, viewer(view.Asm)},
		{"ir", "[CODE]", "show its LLVM IR; alone, turn the IR of each entry on or off", 0, (*Session).ir},
		{"time", "CODE", "run the code, and say how long it took", 0, (*Session).time},
		{"reset", "", "forget all definitions", ownEngine | notPaused, (*Session).reset},
		{"enable", "[NAMES]", "turn on extensions of Lox; alone, list those that are on", 0, (*Session).enable},
		{"lang", "[NAME]", "start afresh in another language; alone, name this one", ownEngine | notPaused, (*Session).lang},
		{"where", "", "show the calls in progress", paused, (*Session).where},
		{"up", "", "see the variables of the caller", paused, (*Session).up},
		{"down", "", "go back toward the breakpoint", paused, (*Session).down},
		{"continue", "", "let the program go on", paused, ends(errLoopOver)},
		{"quit", "", "leave", 0, ends(ErrQuit)},
	}
}

func ends(why error) func(*Session, context.Context, string) error {
	return func(*Session, context.Context, string) error { return why }
}

func splitCommand(entry string) (name, argument string, isCommand bool) {
	name, isCommand = strings.CutPrefix(strings.TrimLeftFunc(entry, unicode.IsSpace), ":")
	if end := strings.IndexFunc(name, unicode.IsSpace); isCommand && end >= 0 {
		name, argument = name[:end], strings.TrimSpace(name[end:])
	}
	return name, argument, isCommand
}

// commandNamed returns the command of this name, or the only one that starts with it.
func commandNamed(name string) (command, bool) {
	fitting := slices.DeleteFunc(commands(), func(c command) bool { return !strings.HasPrefix(c.name, name) })
	if len(fitting) == 1 || len(fitting) > 1 && fitting[0].name == name {
		return fitting[0], true
	}
	return command{}, false
}

// whyUnavailable says why a command is not available now, if it is not.
func (s *Session) whyUnavailable(c command) string {
	switch {
	case c.needs&ownEngine != 0 && s.isGuest():
		return "is not available in an embedded interpreter"
	case c.needs&paused != 0 && !s.isPaused():
		return "needs a program that is paused at a breakpoint"
	case c.needs&notPaused != 0 && s.isPaused():
		return "is not available while a program is paused"
	default:
		return ""
	}
}

func (s *Session) runCommand(ctx context.Context, name, argument string) error {
	switch c, known := commandNamed(name); {
	case !known:
		return s.refuse("there is no command `:%s`; `:help` lists them", name)
	case s.whyUnavailable(c) != "":
		return s.refuse("`:%s` %s", c.name, s.whyUnavailable(c))
	case argument != "" && c.argument == "":
		return s.refuse("`:%s` takes nothing after it", c.name)
	case argument == "" && c.argument != "" && c.argument[0] != '[':
		return s.refuse("write it as `:%s %s`", c.name, c.argument)
	default:
		return c.run(s, ctx, argument)
	}
}

func (s *Session) help(context.Context, string) error {
	s.sayf("Enter %s code to run it. An expression shows its value.\n", s.Language().Title)
	for _, c := range commands() {
		if s.whyUnavailable(c) == "" {
			s.sayf("  :%-16s %s", c.name+" "+c.argument, c.help)
		}
	}
	if s.Interactive {
		s.sayf("\nTab completes, Up recalls, Ctrl-R searches, and Alt-Enter adds a line.\nCtrl-C clears the entry or stops the program. Ctrl-D leaves.")
	}
	return nil
}

func (s *Session) vars(context.Context, string) error {
	locals := s.frame().Variables()
	for _, v := range locals {
		s.sayf("%s = %s", v.Name, v.Value())
	}
	heading := len(locals) > 0
	for name, v := range s.engine.OwnGlobals() {
		if heading {
			s.say("\nGlobals:\n")
			heading = false
		}
		if s.Language().Rules.FunctionNameSpace {
			s.sayf("%s", s.Language().Signature(s.engine.Environment.Lookup(name)))
		} else {
			s.sayf("%s = %s", name, v)
		}
	}
	return nil
}

func (s *Session) doc(_ context.Context, name string) error {
	var head, doc string
	language, global := s.Language(), s.engine.Environment.Lookup(name)
	if _, isLocal := s.frame().Lookup(name); isLocal {
		global = nil
	}
	if global != nil {
		doc = global.Doc
	}
	if keyword := language.Keyword(name); keyword != nil {
		head, doc = name+" (keyword)", keyword.Doc
	} else if global != nil && global.Kind != lang.Variable {
		head = language.Signature(global)
	} else if v, found := s.engine.Peek(s.frame(), name); found {
		head, doc = name+" = "+v.String(), cmp.Or(doc, v.Doc())
	} else {
		return s.refuse("nothing is named `%s`", name)
	}
	s.sayf("%s", head)
	for line := range strings.Lines(doc) {
		s.sayf("  %s", strings.TrimRight(line, "\r\n"))
	}
	return nil
}

func (s *Session) time(ctx context.Context, code string) error {
	start := time.Now()
	err := s.evaluate(ctx, code)
	s.sayf("Took %.3f ms", time.Since(start).Seconds()*1000)
	return err
}

func (s *Session) reset(context.Context, string) error {
	s.restart(s.Language())
	return nil
}

func (s *Session) lang(_ context.Context, name string) error {
	switch language := analysis.LanguageNamed(name); {
	case name == "" || name == s.Language().Name:
		s.sayf("%s", s.Language().Name)
	case language == nil:
		return s.refuse("there is no language `%s`; use one of %s", name, strings.Join(analysis.LanguageNames(), ", "))
	case s.Dialect != nil:
		s.restart(s.Dialect(language))
	default:
		s.restart(language)
	}
	return nil
}

func (s *Session) restart(language *lang.Language) {
	s.ShowIR = s.ShowIR && language.Name == s.Language().Name
	s.engine = engine.New(engine.Options{Language: language, MaxMemory: s.engine.MaxMemory})
	s.record, s.module, s.lastEntry, s.openIf = record{}, nil, "", noOpenIf
}
