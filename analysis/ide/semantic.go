package ide

import (
	"cmp"
	"iter"
	"slices"

	"lectern/analysis"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// A Token is a piece of one line, and what it stands for.
type Token struct {
	Span source.Span
	Kind Kind
	// Declaration marks the name in one, and Library a name of the language's library.
	Declaration, Library bool
}

// SemanticTokens yields, in order, the tokens that overlap a span: comments,
// keywords, literals, and the names and operators that refer to something.
func SemanticTokens(f *analysis.File, span source.Span) iter.Seq[Token] {
	d := open(f)
	return func(yield func(Token) bool) {
		names := d.namesIn(span)
		for scanned := range d.tokensFrom(d.boundaryBefore(span.Start + 1)) {
			if scanned.Span.Start >= span.End {
				return
			}
			for len(names) > 0 && names[0].Span.End <= scanned.Span.Start {
				names = names[1:]
			}
			token, ok := plainToken(scanned)
			// A property may be spelled like a keyword of an extension.
			if len(names) > 0 && names[0].Span.Covers(scanned.Span) && (!ok || names[0].Kind == Method || names[0].Kind == Field) {
				token, ok = names[0], true
				token.Span = scanned.Span
			}
			if ok && token.Span.End > span.Start && !d.yieldLines(token, yield) {
				return
			}
		}
	}
}

func plainToken(scanned syntax.Token) (Token, bool) {
	token := Token{Span: scanned.Span}
	switch scanned.Class {
	case syntax.CommentToken:
		token.Kind = Comment
	case syntax.KeywordToken:
		token.Kind = Keyword
	case syntax.NumberToken:
		token.Kind = Number
	case syntax.StringToken:
		token.Kind = String
	default:
		return token, false
	}
	return token, true
}

// yieldLines cuts a string or a comment at its line breaks, since not all editors take a token that has any.
func (d document) yieldLines(token Token, yield func(Token) bool) bool {
	if token.Kind != String && token.Kind != Comment {
		return yield(token)
	}
	text := d.Source.Text[:token.Span.End]
	for start := int(token.Span.Start); start < len(text); start = int(token.Span.End) + 1 {
		token.Span = source.SpanOf(start, source.LineEnd(text, start))
		if token.Span.Len() > 0 && !yield(token) {
			return false
		}
	}
	return true
}

// namesIn classifies the names that touch a span, and returns them in order.
func (d document) namesIn(span source.Span) []Token {
	const bytesPerName = 12 // a little under what usual code has
	names := make([]Token, 0, span.Len()/bytesPerName)
	d.walkTouching(span, func(p path) bool {
		n := p.up(0)
		if d.tree.Has(n, syntax.Static) {
			names = append(names, Token{Span: d.tokenFrom(d.tree.Span(n).Start).Span, Kind: Keyword})
		}
		if d.tree.Symbol(n) == 0 || !d.isWritten(n) {
			return true
		}
		token := Token{Span: d.tree.Span(n), Declaration: d.tree.Kind(n) == syntax.Decl}
		if id := d.Names.Of[n]; id != 0 {
			token.Kind, token.Library = d.kindOf(&d.Names.Bindings[id]), d.isLibrary(id)
		} else if d.tree.Kind(n) == syntax.Property {
			token.Kind, token.Declaration = d.kindOfProperty(p), d.tree.Kind(p.up(1)) == syntax.Method
		} else {
			return true
		}
		names = append(names, token)
		return true
	})
	byStart := func(a, b Token) int { return cmp.Compare(a.Span.Start, b.Span.Start) }
	if !slices.IsSortedFunc(names, byStart) {
		slices.SortFunc(names, byStart)
	}
	return names
}

func (d document) isLibrary(id resolve.BindingID) bool {
	if b := &d.Names.Bindings[id]; !b.IsGlobal() || d.isDefinedHere(b) {
		return false
	}
	outside := d.Names.Outside[id]
	return outside != nil && outside.IsPredefined()
}

// kindOfProperty classifies the last node of a path, in constant time.
func (d document) kindOfProperty(p path) Kind {
	holder := p.up(1)
	if d.tree.Kind(holder) == syntax.Method {
		return d.kindOfMethod(holder)
	}
	types, name := d.Types(), d.tree.Symbol(p.up(0))
	if class := types.Receiver(holder); class != nil && types.Method(class, name) != nil {
		return d.kindOfMember(types.Method(class, name))
	}
	if named := types.Named(name); len(named) > 0 && types.Receiver(holder) == nil {
		return d.kindOfMember(&named[len(named)-1])
	}
	return Field
}
