package lang

import (
	"strings"

	"lectern/analysis/source"
)

// EditsToEnable returns the edits after which a file's directives name just the
// extensions of a set. The first directive gets their names, and the others go.
func (l *Language) EditsToEnable(file *source.File, set ExtensionSet) (edits []source.Edit) {
	names := strings.Join(l.ExtensionNames(set), ", ")
	if all, _ := l.ExtensionSet(AllExtensions); set != 0 && set == all {
		names = AllExtensions
	}
	for list := range l.leadingLists(file) {
		if names == "" {
			edits = append(edits, source.Edit{Span: l.wholeDirective(file, list)})
		} else {
			edits, names = append(edits, source.Edit{Span: list, Text: " " + names}), ""
		}
	}
	if names != "" {
		edits = append(edits, source.InsertFirstLine(file.Text, l.EnableComment(names)))
	}
	return edits
}

// wholeDirective returns what to delete of the comment that holds a list: its
// line if nothing else is there, and otherwise only the directive.
func (l *Language) wholeDirective(file *source.File, list source.Span) source.Span {
	line := file.Line(int(list.Start))
	span := file.LineSpan(line)
	start := int32(strings.LastIndex(file.Text[:list.Start], l.LineComment))
	if strings.Trim(file.Text[span.Start:start]+file.Text[list.End:span.End], separators) != "" {
		return source.Span{Start: start, End: list.End}
	}
	if line+1 < file.LineCount() {
		span.End = file.LineSpan(line + 1).Start
	}
	return span
}
