package ide

import (
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A grammar says which words may stand at a cursor. It finds out by giving the
// parser the statement so far with a word added, so it knows no language's rules.
type grammar struct {
	document
	cursor
	// leads are the texts that the word may continue. There are none if the
	// statement is already broken, or too long to parse once for each keyword.
	leads   []string
	expects expectation
}

// An expectation is what a name at a cursor would be.
type expectation uint8

const (
	aUse expectation = iota
	aSuperclass
	aMethodName
	anExternName
	noKnownName // a new name, or none at all
)

const longestLead = 4 << 10

func (d document) grammarAt(c cursor, typed source.Span) grammar {
	g := grammar{document: d, cursor: c}
	if lead := d.Source.Text[d.statementStart(c):c.offset]; len(lead) <= longestLead && g.parse(lead) != nil {
		g.leads = []string{lead}
		// A statement that only lacks its terminator does not go on in the next line.
		if strings.ContainsAny(d.Source.Text[c.previous.Span.End:c.offset], "\r\n") {
			if ended := g.parse(lead + d.Language.Terminator); ended != nil && !ended.Unfinished {
				g.leads = append(g.leads, "")
			}
		}
	}
	if typed.Len() > 0 {
		g.expects = d.expectationAt(typed)
	}
	if len(g.leads) > 0 && g.expects == aUse {
		g.expects = noKnownName
		for _, lead := range g.leads {
			if tree := g.parse(lead + " x"); tree != nil {
				g.expects = open(&analysis.File{Tree: tree}).expectationAt(source.SpanOf(len(lead)+1, len(lead)+2))
			}
		}
	}
	return g
}

func (d document) expectationAt(word source.Span) expectation {
	p := d.pathTo(word)
	switch kind, holder := d.tree.Kind(p.up(0)), d.tree.Kind(p.up(1)); {
	case kind == syntax.Name && holder == syntax.Class:
		return aSuperclass
	case kind == syntax.Property && holder == syntax.Method:
		return aMethodName
	case kind == syntax.Decl && holder == syntax.Extern:
		return anExternName
	case kind == syntax.Decl:
		return noKnownName
	default:
		return aUse
	}
}

// parse returns the tree of a text that is a program or the start of one, else nil.
func (g grammar) parse(text string) *syntax.Tree {
	tree := g.Language.Parse(source.NewFile("", text), lang.ParseOptions{Environment: g.Environment, Hasty: true})
	if tree.Unfinished || !tree.Has(tree.Root, syntax.Damaged) {
		return tree
	}
	return nil
}

// keywords returns those that start with what is typed, and are legal.
func (g grammar) keywords(typed string) []Item {
	var items []Item
	for i := range g.Language.Keywords {
		if keyword := &g.Language.Keywords[i]; fit(typed, keyword.Word) >= PrefixFit && g.allows(keyword) {
			items = append(items, Item{keyword.Word, describeKeyword(keyword), keyword.Snippet})
		}
	}
	return items
}

func (g grammar) allows(keyword *lang.Keyword) bool {
	method := g.innermost(g.around, syntax.Method)
	inMethod := method != syntax.None || slices.Contains(g.Environment.Locals, keyword.Word)
	inFunction := g.innermost(g.around, syntax.Function, syntax.Lambda, syntax.Method) != syntax.None
	switch {
	case keyword.Places&lang.InMethod != 0 && !inMethod, keyword.Places&lang.InFunction != 0 && !inFunction:
		return false
	case keyword.Places == 0 && g.expects == aUse, keyword.Places&(lang.AtOperand|lang.AtHead) != 0 && g.expects != aUse:
		return false // it stands where a new name does, or where a known one does
	case keyword.Places&lang.AtHead != 0:
		return g.allowsAtHead(keyword)
	case len(g.leads) == 0:
		return keyword.Places&g.guessPlace() != 0
	default:
		return slices.ContainsFunc(g.leads, func(lead string) bool { return g.parse(lead+" "+keyword.Word+" ") != nil })
	}
}

// allowsAtHead is for a language of lists, in which any word can start a program.
func (g grammar) allowsAtHead(keyword *lang.Keyword) bool {
	switch {
	case g.previous.Class != syntax.OpenToken:
		return false
	case keyword.Within != "":
		brackets := g.openBrackets(g.statementStart(g.cursor), g.previous.Span.Start)
		return len(brackets) > 0 && g.Source.Slice(g.tokenFrom(brackets[len(brackets)-1].End).Span) == keyword.Within
	case keyword.Places&lang.AtOperand != 0:
		return true
	default:
		list, holder := g.behind.up(0), g.behind.up(1)
		if g.holdsItems(list) {
			return true // the parser took the bracket for a stray one
		}
		return g.holdsItems(holder) || g.tree.Kind(holder) == syntax.Sequence || g.tree.Kind(holder) == syntax.Macro
	}
}

// guessPlace goes by the tree, where the parser cannot be asked.
func (g grammar) guessPlace() lang.Place {
	switch {
	case g.expects != aUse:
		return 0
	case g.holdsItems(g.around.up(0)):
		return lang.AtItem | lang.AtOperand
	case g.previous.Class == syntax.CloseToken || g.tree.Kind(g.behind.up(0)).IsLeaf():
		return lang.AtOperand | lang.AfterOperand
	default:
		return lang.AtOperand
	}
}
