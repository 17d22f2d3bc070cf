package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"lectern/analysis/diag"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// mostRivals is how many other repairs an error offers as fixes.
const mostRivals = 4

// Explain returns the error for the best candidate, in the words of describe. If that has
// rivals, it is a guess: no fix is safe, the rivals' fixes follow its own, and the help names their lines.
func (s *Search) Explain(describe func(Candidate) diag.Diagnostic) diag.Diagnostic {
	d := describe(s.Ranking[0])
	var otherLines []string
	for _, c := range s.Ranking[1:min(len(s.Ranking), 1+mostRivals)] {
		rival := describe(c)
		if len(rival.Fixes) == 0 {
			continue
		}
		fix, line := rival.Fixes[0], strconv.Itoa(rival.LineNumber())
		switch {
		case rival.LineNumber() != d.LineNumber():
			fix.Title += " at line " + line
			otherLines = append(slices.DeleteFunc(otherLines, func(other string) bool { return other == line }), line)
		case c.Index != s.Ranking[0].Index && fix.Edits[0].Span.Len() == 0:
			fix.Title += " after " + Name(s.Tokens[c.Index-1])
		}
		// Two fixes with one title could not be told apart in a menu.
		if !slices.ContainsFunc(d.Fixes, func(f diag.Fix) bool { return f.Title == fix.Title }) {
			d.Fixes = append(d.Fixes, fix)
		}
	}
	for i := range d.Fixes {
		d.Fixes[i].Safe = d.Fixes[i].Safe && len(s.Ranking) == 1
	}
	if len(otherLines) > 0 {
		d.Help = "this place is a guess: the mistake could also be at line " + strings.Join(otherLines, " or ")
	}
	return d
}

// Describe returns the plain error for the mistake that a candidate undoes, with its
// edits as the fix: a token is missing, is extra, or is the wrong one. A language may say more.
func (s *Search) Describe(c Candidate) (d diag.Diagnostic) {
	t := s.Tokens[c.Index]
	edits := slices.DeleteFunc(slices.Clone(c.Edits), func(e source.Edit) bool { return e.Text == s.File.Slice(e.Span) })
	switch {
	case c.Use != nil:
		d = c.Use.Diagnostic(s.Environment.Language.Title, s.Rewrite)
		d.Span.End = min(d.Span.End, s.LineSpan(d.Span.Start).End) // a whole block would be too much to underline
	case edits[0].Span.Len() == 0:
		d = s.missing(c.Index, edits)
	case edits[0].Text == "":
		d = s.Error(t.Span, "%s does not belong here", Name(t))
		d.Fixes = s.Fix("Remove "+Name(t), edits...)
		switch t.Class {
		case syntax.OpenToken:
			d.Message = "this " + Name(t) + " is never closed"
		case syntax.CloseToken:
			d.Message = "this " + Name(t) + " is one too many"
		}
	default:
		d = s.Error(t.Span, "expected `%s`, but found %s", edits[0].Text, Name(t))
		d.Fixes = s.Fix("Change to `"+edits[0].Text+"`", edits...)
		if t.Class == syntax.NameToken {
			d.Message, d.Help = Name(t)+" is not a keyword", "did you mean `"+edits[0].Text+"`?"
		}
	}
	if m := c.Mistake; m != nil {
		d.Code, d.Help = cmp.Or(m.Code, d.Code), cmp.Or(m.Help, d.Help)
		d.Message = cmp.Or(strings.ReplaceAll(m.Message, "%s", Name(t)), d.Message)
	}
	if c.LeavesErrors {
		d.Fixes = nil
	}
	return d
}

// missing words the tokens that some edits put before the one at an index.
func (s *Search) missing(i int, edits []source.Edit) diag.Diagnostic {
	first, added, article := edits[0], "", "a"
	if first.Text == Unknown && i == 1 {
		return s.Error(s.Tokens[i].Span, "expected an expression before %s", Name(s.Tokens[i]))
	} else if first.Text == Unknown {
		return s.Error(first.Span, "expected an expression after %s", Name(s.Tokens[i-1]))
	}
	for _, e := range edits {
		added += spaced(added, e.Text)
	}
	if strings.ContainsAny(first.Text[:1], "aeio=") {
		article = "an"
	}
	added = "`" + strings.TrimSpace(added) + "`"
	d := s.Error(first.Span, "%s `%s` is missing here", article, first.Text)
	d.Hint, d.Fixes = "add "+added+" here", s.Fix("Add "+added, edits...)
	if opposite[first.Text] != "" {
		if partner := s.Partners(first.Text)[i]; partner > 0 {
			d.Labels = s.Label(s.Tokens[partner].Span, "to pair with this "+Name(s.Tokens[partner]))
		}
	}
	return d
}

// Name names a token as a message does.
func Name(t Token) string {
	const longest = 40
	switch r, size := utf8.DecodeRuneInString(t.Text); {
	case size == 0:
		return "the end of the file"
	case t.Class == syntax.StringToken && strings.HasSuffix(t.Text, `"`):
		return "a string"
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("the byte 0x%02X, which is not UTF-8,", t.Text[0])
	case !unicode.IsGraphic(r):
		return fmt.Sprintf("the character %U", r)
	case r == '`':
		return "a backtick"
	default:
		return "`" + diag.Abridge(t.Text, longest) + "`"
	}
}

// Error returns a syntax error at a span.
func (l Layout) Error(at source.Span, format string, arguments ...any) diag.Diagnostic {
	return diag.Diagnostic{Code: diag.Syntax, Location: l.File.At(at), Message: fmt.Sprintf(format, arguments...)}
}

// Label returns a list of one label.
func (l Layout) Label(at source.Span, message string) []diag.Label {
	return []diag.Label{{Location: l.File.At(at), Message: message}}
}
