package ide

import (
	"fmt"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A HoverInfo describes the word under a cursor.
type HoverInfo struct {
	Description
	Span source.Span
	// Global is the word's name if it is a global variable, whose value a run may have left.
	Global string
}

// Hover describes the name or keyword at an offset.
func Hover(f *analysis.File, offset int) (HoverInfo, bool) {
	d := open(f)
	t, ok := d.targetAt(offset)
	switch {
	case !ok:
		return d.hoverKeyword(offset)
	case d.isProperty(t):
		return d.hoverProperty(t)
	case d.isReceiver(t):
		info, ok := d.hoverKeyword(int(t.span.Start))
		if d.tree.Kind(t.node) == syntax.This {
			info.Type = d.Types().Describe(d.Types().Of(t.node))
		}
		return info, ok
	case t.binding == 0 || d.Names.IsUndefined(t.binding):
		return HoverInfo{}, false
	}
	info := HoverInfo{Description: d.describeBinding(t.binding, d.declaredAt(t.binding, t.span.Start)), Span: t.span}
	if info.Kind == Variable || info.Kind == Parameter {
		// What it holds at this place may be less than all that it ever holds.
		if here := d.Types().Describe(d.Types().Of(t.node)); here != "" {
			info.Type = here
		}
	}
	if b := &d.Names.Bindings[t.binding]; b.IsGlobal() && info.Kind == Variable {
		info.Global = d.tree.Names[b.Name]
	}
	return info, true
}

func (d document) hoverProperty(t target) (HoverInfo, bool) {
	members := d.membersOf(t)
	if len(members) == 0 {
		return HoverInfo{}, false
	}
	info := HoverInfo{Description: d.describeMember(members[0]), Span: t.span}
	if len(members) > 1 {
		info.Detail += fmt.Sprintf(", one of %d with this name", len(members))
	}
	if types := d.Types(); !members[0].IsMethod {
		info.Type = types.Describe(types.Of(t.node))
	}
	return info, true
}

func (d document) hoverKeyword(offset int) (HoverInfo, bool) {
	for _, token := range d.tokensAt(offset) {
		if keyword := d.Language.Keyword(d.Source.Slice(token.Span)); keyword != nil && d.isKeyword(token) {
			return HoverInfo{Description: describeKeyword(keyword), Span: token.Span}, true
		}
	}
	return HoverInfo{}, false
}

// isKeyword reports whether a token is a reserved word, or the word that makes a method static.
func (d document) isKeyword(token syntax.Token) bool {
	return token.Class == syntax.KeywordToken || d.tree.Has(d.pathTo(token.Span).up(0), syntax.Static)
}
