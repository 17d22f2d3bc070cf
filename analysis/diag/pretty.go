package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/fatih/color"

	"lectern/analysis/source"
)

// A page is the pretty rendering of one diagnostic:
//
//	warning[unbound-name]: `cuont` is not defined
//	 --> a.lox:2:7                    where it is
//	  |
//	2 | print cuont;                  an excerpt,
//	  |       ^^^^^                   with a mark
//	  = help: did you mean `count`?   notes
//	  = fix: Change to `count`
//	2 | print count;                  a preview of the fix
//	  |       ~~~~~
type page struct {
	strings.Builder
	colors Colors
	margin int // the width of a line number
}

func pretty(d *Diagnostic, r Renderer) string {
	colors := r.Colors
	p := &page{colors: colors}
	tint := color.FgRed
	if d.Severity == Warning {
		tint = color.FgYellow
	}
	fixes := slices.DeleteFunc(slices.Clone(d.Fixes), d.hintShows)
	excerpts, previews := excerptsOf(d, tint), make([]excerpt, len(fixes))
	for i, fix := range fixes {
		previews[i] = preview(d.File, fix)
	}
	for _, e := range slices.Concat(excerpts, previews) {
		p.margin = max(p.margin, len(strconv.Itoa(e.lastLine())))
	}

	fmt.Fprintf(p, "%s%s\n",
		colors.Paint(fmt.Sprintf("%s[%s]", d.Severity, d.Code), tint, color.Bold),
		colors.Paint(": "+prose(d.Message), color.Bold))
	arrow := "-->"
	for _, e := range excerpts {
		fmt.Fprintf(p, "%*s%s %s\n", p.margin, "", p.frame(arrow), Where(e.file.At(e.marks[0].span)))
		if e.file.Text != "" {
			p.row("", "")
			p.excerpt(e)
		}
		arrow = ":::"
	}
	for _, label := range d.Labels {
		if label.File == nil {
			p.note("note", label.Message)
		}
	}
	p.note("help", d.Help)
	for i, fix := range fixes {
		p.note("fix", fix.Title)
		p.excerpt(previews[i])
	}
	p.stack(d.Stack, r.QuoteCalls)
	return p.String()
}

// hintShows reports whether a fix says no more than a hint such as "add `;` here".
func (d *Diagnostic) hintShows(fix Fix) bool {
	return len(fix.Edits) == 1 && fix.Edits[0].Span == source.Span{Start: d.Span.Start, End: d.Span.Start} &&
		strings.Contains(d.Hint, "`"+strings.TrimSpace(fix.Edits[0].Text)+"`")
}

// excerptsOf groups a diagnostic's span and labels by file, its own first.
func excerptsOf(d *Diagnostic, tint color.Attribute) []excerpt {
	var excerpts []excerpt
	add := func(file *source.File, m mark) {
		if file == nil {
			return
		}
		i := slices.IndexFunc(excerpts, func(e excerpt) bool { return e.file == file })
		if i < 0 {
			i, excerpts = len(excerpts), append(excerpts, excerpt{file: file})
		}
		excerpts[i].marks = append(excerpts[i].marks, m)
	}
	add(d.File, mark{d.Span, "^", tint, d.Hint})
	for _, label := range d.Labels {
		add(label.File, mark{label.Span, "-", color.FgBlue, label.Message})
	}
	return excerpts
}

// preview returns the lines that a fix changes as they would be after it, with
// the new text marked. It is empty for a fix that only removes, or is long.
func preview(file *source.File, fix Fix) excerpt {
	const longest = 4096
	if len(fix.Edits) == 0 {
		return excerpt{}
	}
	edits := slices.SortedStableFunc(slices.Values(fix.Edits), func(a, b source.Edit) int {
		return cmp.Compare(a.Span.Start, b.Span.Start)
	})
	firstLine, end := file.Line(int(edits[0].Span.Start)), edits[len(edits)-1].Span.End
	lines := file.LineSpan(firstLine).To(file.LineSpan(file.Line(int(end))))
	if lines.Len() > longest || !lines.Covers(source.Span{Start: edits[0].Span.Start, End: end}) {
		return excerpt{}
	}
	var marks []mark
	var growth int
	for i := range edits {
		edit := &edits[i]
		edit.Span = source.Span{Start: edit.Span.Start - lines.Start, End: edit.Span.End - lines.Start}
		if added := strings.TrimSpace(edit.Text); added != "" {
			start, sign := int(edit.Span.Start)+growth+strings.Index(edit.Text, added), "+"
			if edit.Span.Len() > 0 {
				sign = "~"
			}
			marks = append(marks, mark{span: source.SpanOf(start, start+len(added)), sign: sign, tint: color.FgGreen})
		}
		growth += len(edit.Text) - edit.Span.Len()
	}
	return excerpt{source.NewFile(file.Name, source.Apply(file.Slice(lines), edits)), firstLine, marks}
}

// frame paints a part of the drawing around the text.
func (p *page) frame(text string) string { return p.colors.Paint(text, color.FgBlue, color.Bold) }

// row writes text beside the margin.
func (p *page) row(number, text string) {
	line := p.frame(fmt.Sprintf("%*s |", p.margin, number)) + " " + text
	p.WriteString(strings.TrimRight(line, " ") + "\n")
}

func (p *page) note(kind, text string) {
	lead := fmt.Sprintf("%*s %s %s", p.margin, "", p.frame("="), p.colors.Paint(kind+":", color.Bold))
	for line := range strings.Lines(text) {
		fmt.Fprintf(p, "%s %s\n", lead, prose(strings.TrimSuffix(line, "\n")))
		lead = strings.Repeat(" ", p.margin+len(" = :")+len(kind))
	}
}

// stack lists the calls, unless the error is in top-level code.
func (p *page) stack(frames []Frame, quoted bool) {
	const longestName = 40
	if len(frames) == 0 || len(frames) == 1 && frames[0].Function == "" {
		return
	}
	names, width := make([]string, len(frames)), 0
	for i, frame := range frames {
		names[i] = "at top level"
		if frame.Function != "" {
			names[i] = "in " + Harmless(Abridge(frame.Function, longestName))
		}
		width = max(width, displaywidth.String(names[i]))
	}
	p.note("calls", "innermost first")
	indent := strings.Repeat(" ", p.margin+len(" =   "))
	for i, frame := range frames {
		p.WriteString(indent + names[i])
		if frame.File != nil {
			fmt.Fprintf(p, "%*s  %s", width-displaywidth.String(names[i]), "", Where(frame.Location))
			if quoted && i > 0 {
				p.WriteString("  " + Quote(frame.Location))
			}
		}
		p.WriteString("\n")
		if frame.Omitted > 0 {
			fmt.Fprintf(p, "%s%s %s\n", indent, p.frame(ellipsis), Plural(frame.Omitted, "more call"))
		}
	}
}
