package recoverytest

import (
	"math/rand/v2"
	"slices"

	"lectern/analysis"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A program is a valid text, taken apart.
type program struct {
	*analysis.File
	tokens []syntax.Token // without comments
}

// A mistake is one small change to a program, which makes it invalid.
type mistake struct {
	kind    string
	program *program
	edit    source.Edit
}

func (m mistake) text() string { return source.Apply(m.program.Source.Text, []source.Edit{m.edit}) }

// losesText reports whether the mistake drops a name or a literal, which no fix can bring back.
func (m mistake) losesText() bool { return m.kind == "operand" || m.kind == "cut" }

func (m mistake) line() int { return m.program.Source.Line(int(m.edit.Span.Start)) }

// item returns the top-level item that holds the mistake, or None.
func (m mistake) item() syntax.NodeID {
	t := m.program.Tree
	for _, item := range t.Children(t.Root) {
		if t.Span(item).Covers(m.edit.Span) {
			return item
		}
	}
	return syntax.None
}

var kinds = []string{"punctuation", "open", "close", "quote", "operand", "keyword", "operator", "stray", "cut"}

// edits returns the mistakes of one kind that can be made at a token.
func (c *Corpus) edits(kind string, p *program, index int) (edits []source.Edit) {
	token := p.tokens[index]
	span, word := token.Span, p.Source.Slice(token.Span)
	isOperand := slices.Contains([]syntax.TokenClass{syntax.NameToken, syntax.NumberToken, syntax.StringToken}, token.Class)
	switch {
	case kind == "punctuation" && token.Class == syntax.PunctuationToken,
		kind == "open" && token.Class == syntax.OpenToken,
		kind == "close" && token.Class == syntax.CloseToken,
		kind == "operand" && isOperand:
		edits = append(edits, source.Edit{Span: span})
	case kind == "quote" && token.Class == syntax.StringToken:
		edits = append(edits, source.Edit{Span: source.Span{Start: span.End - 1, End: span.End}})
	case kind == "keyword":
		for _, other := range c.Mistaken[word] {
			edits = append(edits, source.Edit{Span: span, Text: other})
		}
	case kind == "operator" && token.Class == syntax.OperatorToken:
		edits = append(edits, source.Insert(span.End, word))
	case kind == "stray":
		for _, stray := range c.Strays {
			edits = append(edits, source.Insert(span.Start, stray+" "))
		}
	case kind == "cut":
		lineEnd := int32(source.LineEnd(p.Source.Text, int(span.End)))
		if index+1 < len(p.tokens) && p.tokens[index+1].Span.Start < lineEnd {
			edits = append(edits, source.Edit{Span: source.Span{Start: span.End, End: lineEnd}})
		}
	}
	return edits
}

// draw returns a random mistake, of the kind at an index, or else of the next kind that the program allows.
func (c *Corpus) draw(random *rand.Rand, p *program, index int) mistake {
	for ; ; index++ {
		kind := kinds[index%len(kinds)]
		for range 100 {
			if edits := c.edits(kind, p, random.IntN(len(p.tokens))); edits != nil {
				m := mistake{kind, p, edits[random.IntN(len(edits))]}
				if len(c.analyze(m.text()).Errors) > 0 {
					return m
				}
			}
		}
	}
}
