package ide

import (
	"cmp"
	"slices"
	"strings"

	"lectern/analysis"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// MaxCompletions is how many names one answer holds. Keywords come on top.
const MaxCompletions = 200

// Completions are the words that may be meant at a cursor.
type Completions struct {
	// Typed is the part of a word before the cursor, which an item replaces.
	Typed source.Span
	// Items holds those that start with what is typed, in any letter case, and then
	// those that only have its letters in order. In each part the likeliest are first.
	Items []Item
	// Incomplete means that names were left out, so typing on needs a new answer.
	Incomplete bool
	// Object is the expression before the dot, if the word is a property. A host
	// that has live values may know more of its members.
	Object source.Span
}

// An Item is one word to offer.
type Item struct {
	Label string
	Description
	// Snippet is the construct that a keyword begins, in LSP's snippet syntax, if any.
	Snippet string
}

// Completion returns what may be typed at an offset: nothing in a comment, a
// string, a number, quoted data or a new name; members after a dot; otherwise the names in
// scope, the environment's included, and the keywords that are legal there.
func Completion(f *analysis.File, offset int) Completions {
	d := open(f)
	typed, ok := d.typedWord(int32(offset))
	if !ok {
		return Completions{Typed: typed}
	}
	c := completer{document: d, cursor: d.cursorAt(typed.Start), typed: d.Source.Slice(typed), seen: map[offered]bool{}}
	c.result.Typed = typed
	if d.Source.Slice(c.previous.Span) == "." {
		c.offerMembers(c.behind.up(0))
		return c.finish(nil)
	}
	g := d.grammarAt(c.cursor, typed)
	switch g.expects {
	case aUse:
		c.offerNames()
	case aSuperclass:
		c.offerSuperclasses()
	case aMethodName:
		c.offerOverrides()
	case anExternName:
		c.offerGlobals((*lang.Global).IsPredefined)
	}
	c.inExpression = !g.mayStartStatement()
	return c.finish(g.keywords(c.typed))
}

// typedWord returns the part of a word before an offset, and false where no word can stand.
func (d document) typedWord(offset int32) (source.Span, bool) {
	typed := source.Span{Start: offset, End: offset}
	if comment, inComment := d.commentAt(int(offset)); inComment && !d.isClosedAt(comment, offset) {
		return typed, false
	}
	if start := source.CodeStart(d.Source.Text); int(offset) <= start && start > len(source.ByteOrderMark) {
		return typed, false // in a `#!` line
	}
	token := d.tokenBefore(offset)
	switch {
	case token.Span.Len() == 0 || token.Span.End < offset:
		return typed, true
	case isWord(token):
		return source.Span{Start: token.Span.Start, End: offset}, true
	case token.Class == syntax.StringToken:
		return typed, token.Span.End == offset && d.tree.Kind(d.pathTo(token.Span).up(1)) == syntax.Interpolation && d.Source.Text[offset-1] == '{'
	default:
		return typed, token.Class != syntax.NumberToken
	}
}

// isClosedAt reports whether a comment has a closing mark, which ends at an offset.
func (d document) isClosedAt(comment source.Span, offset int32) bool {
	return comment.End == offset && !strings.HasPrefix(d.Source.Slice(comment), d.Language.LineComment)
}

// A completer gathers candidates. It describes only those that are shown.
type completer struct {
	document
	cursor
	typed  string
	result Completions
	// inExpression means that no statement can start here, and atMember that the word is a property.
	inExpression, atMember bool

	// prefixed holds the names that start with what is typed, and scattered those
	// that only have its letters in order. Both have the nearest first.
	prefixed, scattered []candidate
	seen                map[offered]bool
}

type candidate struct {
	label    string
	describe func() Description
}

// offered identifies a name that has been offered, and so hides the farther ones.
type offered struct {
	label string
	space resolve.NameSpace
}

// wants reports whether a name fits what is typed, is not hidden by a nearer one, and has room.
func (c *completer) wants(name offered) bool {
	switch quality := fit(c.typed, name.label); {
	case quality == NoFit || c.seen[name]:
		return false
	case len(c.prefixed) > MaxCompletions, quality == ScatteredFit && len(c.scattered) > MaxCompletions:
		return false
	default:
		return c.atMember || c.isName(name.label)
	}
}

// offer adds a name if it is wanted.
func (c *completer) offer(name offered, describe func() Description) {
	if !c.wants(name) {
		return
	}
	c.seen[name] = true
	if fit(c.typed, name.label) == ScatteredFit {
		c.scattered = append(c.scattered, candidate{name.label, describe})
	} else {
		c.prefixed = append(c.prefixed, candidate{name.label, describe})
	}
}

func (c *completer) offerBinding(id resolve.BindingID) {
	b := &c.Names.Bindings[id]
	// Asking first spares a closure for each of a large file's globals.
	if name := (offered{c.tree.Names[b.Name], b.Space}); c.wants(name) {
		c.offer(name, func() Description { return c.describeBinding(id, b) })
	}
}

func (c *completer) offerNames() {
	for id := range c.visibleBindings(c.cursor) {
		c.offerBinding(id)
		if len(c.prefixed) > MaxCompletions {
			return
		}
		if c.Names.Bindings[id].IsGlobal() {
			c.offerPausedLocals()
		}
	}
	c.offerPausedLocals()
	// A library function that needs a declaration has been offered if it has one.
	c.offerGlobals(func(g *lang.Global) bool { return !c.Language.Rules.DeclareBeforeCall || !g.IsPredefined() })
}

// offerSuperclasses offers the classes other than the one being declared, and the
// variables that may hold one.
func (c *completer) offerSuperclasses() {
	c.seen[offered{label: c.declaredName(c.innermost(c.behind, syntax.Class))}] = true
	for id := range c.visibleBindings(c.cursor) {
		if c.Types().OfBinding(id).CanBe(lang.ClassType) {
			c.offerBinding(id)
		}
		c.seen[offered{label: c.tree.Names[c.Names.Bindings[id].Name]}] = true // it hides, class or not
	}
	c.offerGlobals(func(g *lang.Global) bool { return g.Kind != lang.Function })
}

func (c *completer) offerPausedLocals() {
	for _, name := range slices.Backward(c.Environment.Locals) {
		c.offer(offered{label: name}, func() Description { return Description{Kind: Variable, Signature: name, Detail: "local variable"} })
	}
}

// offerGlobals offers some of the environment's: those of entries, newest first, and then the library's.
func (c *completer) offerGlobals(include func(*lang.Global) bool) {
	var entered, library []*lang.Global
	for g := range c.Environment.Globals() {
		if g.IsPredefined() {
			library = append(library, g)
		} else {
			entered = append(entered, g)
		}
	}
	slices.Reverse(entered)
	for _, g := range slices.Concat(entered, library) {
		if include(g) {
			c.offer(offered{g.Name, resolve.SpaceOf(c.Language, g.Kind)}, func() Description { return c.describeGlobal(g) })
		}
	}
}

// mayHaveMembers reports whether a node is a Super, or a Get whose object may be an instance.
func (c *completer) mayHaveMembers(holder syntax.NodeID) bool {
	if c.tree.Kind(holder) != syntax.Get {
		return c.tree.Kind(holder) == syntax.Super
	}
	object := c.tree.Unwrap(c.tree.Child(holder, 0))
	if c.tree.Kind(object) == syntax.Nil {
		return false
	}
	// A variable that is only ever nil may get its instance in code that is not written yet.
	return c.Types().Of(object).CanBe(c.Language.WithMembers() | lang.NilType)
}

func (c *completer) offerMembers(holder syntax.NodeID) {
	if !c.mayHaveMembers(holder) {
		return
	}
	types := c.Types()
	c.result.Object = c.tree.Span(c.tree.Child(holder, 0))
	onlyMethods := c.tree.Kind(holder) == syntax.Super
	class := types.Receiver(holder)
	if class != nil {
		for _, m := range c.nearestFirst(class) {
			if m.IsMethod || !onlyMethods {
				c.offerMember(m)
			}
		}
		if !c.hasUnknownAncestor(class) {
			return
		}
	}
	for name := range types.PropertyNames() {
		named := types.Named(name)
		if m := &named[len(named)-1]; m.IsMethod || !onlyMethods {
			c.offerMember(m)
		}
	}
}

// offerOverrides offers the inherited methods that the class at the cursor does not declare yet.
func (c *completer) offerOverrides() {
	class := c.Types().Class(c.innermost(c.around, syntax.Class))
	if class != nil && c.tree.Has(c.behind.up(0), syntax.Static) {
		class = class.Meta
	}
	if class != nil && class.Super != nil {
		for _, m := range c.nearestFirst(class) {
			if m.IsMethod && m.Class != class {
				c.offerMember(m)
			}
		}
	}
}

func (c *completer) offerMember(m *infer.Member) {
	// The word that is being typed may itself define a member.
	if c.tree.Span(m.Name).Start == c.offset {
		return
	}
	c.atMember = true
	c.offer(offered{label: c.tree.Name(m.Name)}, func() Description { return c.describeMember(m) })
}

// finish describes the names that have room, and sorts them with the keywords.
func (c *completer) finish(keywords []*lang.Keyword) Completions {
	candidates := slices.Concat(c.prefixed, c.scattered)
	c.result.Incomplete = len(candidates) > MaxCompletions
	var items []Item
	for _, candidate := range candidates[:min(len(candidates), MaxCompletions)] {
		items = append(items, Item{Label: candidate.label, Description: candidate.describe()})
	}
	for _, keyword := range keywords {
		item := Item{keyword.Word, describeKeyword(keyword), keyword.Snippet}
		if c.inExpression {
			item.Snippet = cmp.Or(keyword.OperandSnippet, keyword.Snippet)
		}
		items = append(items, item)
	}
	slices.SortStableFunc(items, func(a, b Item) int {
		return cmp.Or(cmp.Compare(fit(c.typed, b.Label), fit(c.typed, a.Label)), cmp.Compare(c.rank(a), c.rank(b)))
	})
	c.result.Items = items
	return c.result
}

// rank orders the items that fit equally well. VS Code asks once, at a word's first
// letter, and then only filters the answer. It scores alike all the items that start
// with what is typed, and leaves those in our order. So this order must already be right
// for the letters to come: `print` above `print_error`, and `let` above `length`.
func (c *completer) rank(item Item) int {
	const (
		structure = iota // a keyword that starts a statement or a form, or continues one
		ownName          // what the program declares
		operand          // any other keyword, such as `true`
		library
	)
	switch {
	case item.Kind == Keyword && c.Language.Keyword(item.Label).Places&(lang.AtItem|lang.AtHead|lang.AfterOperand) != 0:
		return structure
	case item.Kind == Keyword:
		return operand
	case item.Predefined:
		return library
	default:
		return ownName
	}
}
