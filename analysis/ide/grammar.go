package ide

import (
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A grammar says which words may stand at a cursor. It knows no language's rules, but
// asks the parser. With the cursor after `if (done) print 1;` it parses
//
//	if (done) print 1; else      which is only unfinished, so `else` is offered
//	if (done) print 1; and       which is an error, so `and` is not
//	if (done) print 1; x         where x is a use of a name, so names are offered
type grammar struct {
	document
	cursor
	// prefixes are the texts that the word may continue: the statement so far, or "" for a
	// new one. There are none if the statement is broken, or too long to parse for each keyword.
	prefixes []string
	expects  expectation
}

// An expectation is what a name at a cursor would be.
type expectation uint8

const (
	aUse expectation = iota
	aSuperclass
	aMethodName
	anExternName
	quotedData
	noKnownName // a new name, or none at all
)

const longestPrefix = 4 << 10

func (d document) grammarAt(c cursor, typed source.Span) grammar {
	g := grammar{document: d, cursor: c}
	prefix := d.prefixAt(c)
	if len(prefix) <= longestPrefix && g.parse(prefix) != nil {
		g.prefixes = []string{prefix}
		// A statement that only lacks its terminator does not go on in the next line.
		if strings.ContainsAny(d.Source.Text[c.previous.Span.End:c.offset], "\r\n") {
			if ended := g.parse(prefix + d.Language.Terminator); ended != nil && !ended.Unfinished {
				g.prefixes = append(g.prefixes, "")
			}
		}
	}
	if typed.Len() > 0 {
		g.expects = d.expectationAt(typed)
	}
	if len(g.prefixes) > 0 && g.expects == aUse {
		g.expects = noKnownName
		for _, prefix := range g.prefixes {
			if tree := g.parse(prefix + " x"); tree != nil {
				g.expects = expectationAfter(prefix, tree)
			}
		}
	}
	if g.expects == aUse && d.Language.Calls == lang.CalleeInside && len(prefix) <= longestPrefix {
		g.expects = g.expectationInWholeForms(prefix)
	}
	return g
}

// prefixAt returns the text of the statement up to a cursor. Inside a string, which
// would take in any word, it returns the expression so far, after a `(`.
func (d document) prefixAt(c cursor) string {
	if holder := d.innermost(c.around, syntax.Block, syntax.Interpolation); d.tree.Kind(holder) == syntax.Interpolation {
		parts := d.tree.Children(holder)
		// The texts are at the even places, with an expression after each but the last.
		text := parts[max(d.countEndingBefore(parts, c.offset+1)-1, 0)&^1]
		return "(" + d.Source.Text[min(d.tree.Span(text).End, c.offset):c.offset]
	}
	return d.Source.Text[d.statementStart(c):c.offset]
}

// expectationAfter returns what the x is in the tree of a prefix, " x" and perhaps more.
func expectationAfter(prefix string, tree *syntax.Tree) expectation {
	return open(&analysis.File{Tree: tree}).expectationAt(source.SpanOf(len(prefix)+1, len(prefix)+2))
}

// expectationInWholeForms is for a language of lists, whose parser makes no sense of a
// special form that has too few parts. So each open list gets two more before it is closed:
// `(lambda (x` is parsed as `(lambda (x () x) () x)`, where the first x is a parameter.
func (g grammar) expectationInWholeForms(prefix string) expectation {
	unclosed := len(g.openBrackets(g.offset-int32(len(prefix)), g.offset))
	return expectationAfter(prefix, g.parseAny(prefix+" x"+strings.Repeat(" () x)", unclosed)))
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
	case kind == syntax.Quoted:
		return quotedData
	case kind == syntax.Decl:
		return noKnownName
	default:
		return aUse
	}
}

func (g grammar) parseAny(text string) *syntax.Tree {
	return g.Language.Parse(source.NewFile("", text), lang.ParseOptions{Environment: g.Environment, Hasty: true})
}

// parse returns the tree of a text that is a program or the start of one, else nil.
func (g grammar) parse(text string) *syntax.Tree {
	tree := g.parseAny(text)
	if tree.Unfinished || !tree.Has(tree.Root, syntax.Damaged) {
		return tree
	}
	return nil
}

// keywords returns those that start with what is typed, and are legal.
func (g grammar) keywords(typed string) (keywords []*lang.Keyword) {
	for i := range g.Language.Keywords {
		if keyword := &g.Language.Keywords[i]; fit(typed, keyword.Word) >= PrefixFit && g.allows(keyword) {
			keywords = append(keywords, keyword)
		}
	}
	return keywords
}

func (g grammar) allows(keyword *lang.Keyword) bool {
	method := g.innermost(g.around, syntax.Method)
	inMethod := method != syntax.None || slices.Contains(g.Environment.Locals, keyword.Word)
	inFunction := g.innermost(g.around, syntax.Function, syntax.Lambda, syntax.Method) != syntax.None
	switch {
	case g.expects == quotedData:
		return false
	case keyword.Places&lang.InMethod != 0 && !inMethod, keyword.Places&lang.InFunction != 0 && !inFunction:
		return false
	case keyword.Places&lang.InLoop != 0 && !g.isInLoop():
		return false
	case keyword.Places&lang.InSwitch != 0:
		return g.mayStartCase()
	case keyword.Places == lang.AtMember:
		return g.expects == aMethodName && g.previous.Class != syntax.NameToken && g.previous.Class != syntax.KeywordToken
	case keyword.Places == 0 && g.expects == aUse:
		return false // such a word, as `binary` is, stands only where a new name can
	case keyword.Places&(lang.AtOperand|lang.AtHead) != 0 && g.expects != aUse:
		return false
	case keyword.Places&lang.AtHead != 0:
		return g.allowsAtHead(keyword)
	case len(g.prefixes) == 0:
		return keyword.Places&g.guessPlace() != 0
	default:
		return slices.ContainsFunc(g.prefixes, func(prefix string) bool { return g.parse(prefix+" "+keyword.Word+" ") != nil })
	}
}

// isInLoop reports whether the cursor is in a loop of its own function.
func (g grammar) isInLoop() bool {
	kind := g.tree.Kind(g.innermost(g.around, syntax.While, syntax.For, syntax.Function, syntax.Lambda, syntax.Method))
	return kind == syntax.While || kind == syntax.For
}

// mayStartCase reports whether the cursor is directly in a `switch`, after a whole statement.
func (g grammar) mayStartCase() bool {
	i := len(g.around) - 1
	for i > 0 && !g.holdsItems(g.around[i]) && g.tree.Kind(g.around[i]) != syntax.Switch {
		i--
	}
	inSwitch := g.tree.Kind(g.around[i]) == syntax.Switch || i > 0 && g.tree.Kind(g.around[i-1]) == syntax.Case
	return inSwitch && slices.Contains([]string{"{", "}", ":", g.Language.Terminator}, g.Source.Slice(g.previous.Span))
}

// mayStartStatement reports whether the word at the cursor could be the first of a statement.
func (g grammar) mayStartStatement() bool {
	return slices.ContainsFunc(g.prefixes, func(prefix string) bool { return strings.TrimSpace(prefix) == "" }) ||
		len(g.prefixes) == 0 && g.guessPlace()&lang.AtItem != 0
}

// allowsAtHead goes by the brackets. The parser is no help here, since in a language of
// lists any word after `(` is the start of some program.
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
