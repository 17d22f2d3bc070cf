package runner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/analysis/syntax"
	"lectern/interp/clox"
	"lectern/interp/engine"
)

// A departure is a way in which one of the book's interpreters, or both, would not do what lectern did.
type departure struct {
	of   interpreter
	note string
}

// applies reports whether a departure is one of the interpreter that is tested.
func (r Runner) applies(d departure) bool {
	tested := interpreterOf(r.Chapter)
	return d.of == eitherInterpreter || tested == eitherInterpreter || d.of == tested
}

// departures returns a note for each reason why the book's interpreters may fail
// a test of this run. With a chapter, only its own interpreter counts.
func (r Runner) departures(ctx context.Context, t *Test, got Observation) (notes []string) {
	if !t.file.Language.InBook || t.kind == tokenDump {
		return nil
	}
	found := textDepartures(t)
	if len(t.file.Errors) > 0 {
		found = append(found, staticDepartures(t, got)...)
	} else if t.kind != treeDump {
		found = slices.Concat(found, codeDepartures(t), numberDepartures(t, got), errorDepartures(t, got), r.limitDepartures(ctx, t, got))
	}
	for _, d := range found {
		if r.applies(d) && !slices.Contains(notes, d.note) {
			notes = append(notes, d.note)
		}
	}
	return notes
}

func staticDepartures(t *Test, got Observation) []departure {
	if len(got.errors) == 0 {
		return nil
	}
	first := got.errors[0]
	switch {
	case first.Book == "":
		return []departure{{eitherInterpreter, "jlox and clox do not have this error"}}
	case strings.HasSuffix(first.Book, endOfExpression):
		return []departure{{javaInterpreter, "jlox passes over what follows a lone expression"}}
	case strings.HasSuffix(first.Book, "after if condition."):
		return []departure{{cInterpreter, "clox says \"Expect ')' after condition.\" of an `if`"}}
	case len(got.errors) > 1 || t.kind == program && !t.endsSoonAfter(first):
		return []departure{{cInterpreter, "clox recovers from an error in its own way, so it may report others after the first"}}
	default:
		return nil
	}
}

// endsSoonAfter reports whether an error is in the text's last statement, outside
// any block, so that no way of recovering from it can lead to another.
func (t *Test) endsSoonAfter(d diag.Diagnostic) bool {
	open, hasEnded := 0, false
	for token := range t.file.Language.Scan(t.file.Source.Text) {
		switch isAfter := token.Span.Start >= d.Span.Start; {
		case token.Class == syntax.CommentToken:
		case isAfter && (hasEnded || token.Kind == "LEFT_BRACE"):
			return false
		case isAfter && token.Span.Start > d.Span.Start && token.Class == syntax.KeywordToken:
			return false
		case isAfter:
			hasEnded = token.Kind == "SEMICOLON"
		case token.Kind == "FUN", token.Kind == "CLASS": // clox goes on to read a body, even after an error
			return false
		case token.Kind == "LEFT_BRACE":
			open++
		case token.Kind == "RIGHT_BRACE":
			open--
		}
	}
	return open == 0
}

// codeDepartures finds what is not in the book's Lox, and the comparison of NaN.
func codeDepartures(t *Test) (found []departure) {
	for _, name := range t.nativesUsed() {
		if name != "clock" {
			found = append(found, departure{eitherInterpreter, fmt.Sprintf("jlox and clox have no `%s`", name)})
		}
	}
	switch needs := t.needs(); {
	case needs == book.Challenges:
		found = append(found, departure{eitherInterpreter, "jlox and clox lack some of this syntax"})
	case needs.Java == book.Never && t.want.runtimeError == nil:
		found = append(found, departure{javaInterpreter, "in jlox, NaN equals itself"})
	}
	return found
}

// nativesUsed returns the name of each use of a global that the language defines, and the text does not.
func (t *Test) nativesUsed() (used []string) {
	tree, names := t.file.Tree, t.file.Names
	for n := range syntax.NodeID(len(tree.Nodes)) {
		if tree.Kind(n) != syntax.Name || names.IsUndefined(names.Of[n]) {
			continue
		}
		if b := names.Binding(n); b != nil && b.Decl == syntax.None && b.IsGlobal() {
			used = append(used, tree.Name(n))
		}
	}
	return used
}

// numberDepartures finds the first number in the output that each interpreter writes in another way.
func numberDepartures(t *Test, got Observation) (found []departure) {
	var inJava, inC bool
	for _, line := range splitLines(got.Stdout) {
		value, err := strconv.ParseFloat(line, 64)
		isNumber := err == nil && (!strings.HasPrefix(line, "0") || line == "0" || strings.HasPrefix(line, "0."))
		if !isNumber || strings.Contains(t.file.Source.Text, `"`+line+`"`) {
			continue
		}
		// Java writes an exponent outside this range, and has its own names for what is not finite.
		if size := math.Abs(value); !inJava && value != 0 && (size < 1e-3 || size >= 1e7 || math.IsNaN(value)) {
			inJava, found = true, append(found, departure{javaInterpreter, fmt.Sprintf("jlox writes %s in another way", line)})
		}
		if !inC && math.IsNaN(value) {
			inC, found = true, append(found, departure{cInterpreter, "clox may write nan as -nan"})
		} else if written := clox.Number(value); !inC && written != line {
			inC, found = true, append(found, departure{cInterpreter, fmt.Sprintf("clox writes %s as %s", line, written)})
		}
	}
	return found
}

// errorDepartures finds a run-time error that an interpreter words or places in another way.
func errorDepartures(t *Test, got Observation) (found []departure) {
	if len(got.errors) == 0 || got.errors[0].File == nil {
		return nil
	}
	d := got.errors[0]
	if d.Book == "" {
		return []departure{{eitherInterpreter, "jlox and clox do not have this error"}}
	}
	if d.Book == stackOverflow {
		found = append(found, departure{javaInterpreter, "jlox leaves a stack overflow to Java"})
	}
	tree, file := t.file.Tree, t.file.Source
	for n := range syntax.NodeID(len(tree.Nodes)) {
		span := tree.Span(n)
		if !span.Covers(d.Span) {
			continue
		}
		switch tree.Kind(n) {
		case syntax.Call:
			callee, arguments := tree.Call(n)
			isInvoked := (tree.Kind(callee) == syntax.Get || tree.Kind(callee) == syntax.Super) && tree.Span(callee).End == d.Span.End
			if isInvoked && d.Book == "Only instances have properties." {
				found = append(found, departure{cInterpreter, "clox says \"Only instances have methods.\" of a call"})
			} else if isInvoked && slices.ContainsFunc(arguments, func(a syntax.NodeID) bool { return len(tree.Children(a)) > 0 }) {
				found = append(found, departure{cInterpreter, "clox evaluates the arguments before it looks for the method"})
			}
			fallthrough
		case syntax.Binary, syntax.Unary, syntax.Assign:
			if file.Line(int(span.Start)) != file.LastLine(span) {
				found = append(found, departure{eitherInterpreter, "jlox and clox may give another line for an error in an expression of several lines"})
			}
		}
	}
	return found
}

// textDepartures finds the characters that the book's scanners read in another way.
func textDepartures(t *Test) (found []departure) {
	text := t.file.Source.Text
	if strings.Count(text, "\r") > strings.Count(text, "\r\n") {
		found = append(found, departure{eitherInterpreter, "in jlox and clox, a carriage return alone does not end a line"})
	}
	if strings.Contains(text, "\x00") {
		found = append(found, departure{cInterpreter, "clox stops reading at a NUL character"})
	}
	return found
}

const (
	// cloxFrames is how many calls clox can have in progress, that of the script included.
	cloxFrames = 64
	// jlox has only Java's stack, which is sure to hold this many calls, or levels of the tree.
	jloxFrames, jloxLevels = 256, 1000
)

// limitDepartures finds a program that is too large or too deep for an interpreter.
func (r Runner) limitDepartures(ctx context.Context, t *Test, got Observation) (found []departure) {
	if t.kind != program {
		return nil
	}
	_, err := clox.Compile(t.file, book.CLast)
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && d.Code == diag.TooLarge {
		found = append(found, departure{cInterpreter, d.Message})
	}
	if heightOf(t.file.Tree) > jloxLevels {
		found = append(found, departure{javaInterpreter, fmt.Sprintf("jlox may overflow Java's stack, as the tree has more than %d levels", jloxLevels)})
	}
	if len(got.errors) > 0 && got.errors[0].Book == stackOverflow && got.Stdout == "" {
		return found // clox only gets there sooner
	}
	frames := r.mostFrames(ctx, t)
	if frames > cloxFrames {
		found = append(found, departure{cInterpreter, fmt.Sprintf("clox overflows its stack, as more than %d calls nest", cloxFrames-1)})
	}
	if frames > jloxFrames {
		found = append(found, departure{javaInterpreter, fmt.Sprintf("jlox may overflow Java's stack, as more than %d calls nest", jloxFrames-1)})
	}
	return found
}

// mostFrames returns how many calls a program has in progress at most. It stops counting above jloxFrames.
func (r Runner) mostFrames(ctx context.Context, t *Test) (frames int) {
	ctx, stop := withTimeout(ctx, r.Timeout)
	defer stop()
	highest := 0
	evaluate(ctx, t, engine.RunOptions{OnStep: func(pause engine.Pause, _ engine.Step) {
		if pause.Level() <= highest {
			return
		}
		highest = pause.Level()
		for pause.Frame(frames) != nil {
			frames++
		}
		if frames > jloxFrames {
			stop()
		}
	}})
	return frames
}

func heightOf(tree *syntax.Tree) (height int) {
	for level := []syntax.NodeID{tree.Root}; len(level) > 0; height++ {
		var below []syntax.NodeID
		for _, n := range level {
			below = append(below, tree.Children(n)...)
		}
		level = below
	}
	return height
}
