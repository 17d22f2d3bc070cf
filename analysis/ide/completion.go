package ide

import (
	"slices"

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
	// those that only have its letters in order. In each part the nearest are first.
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
// string, a number or a new name; members after a dot; otherwise the names in
// scope, the environment's included, and the keywords that are legal there.
func Completion(f *analysis.File, offset int) Completions {
	d := open(f)
	typed, ok := d.typedWord(int32(offset))
	if !ok {
		return Completions{Typed: typed}
	}
	c := completer{document: d, cursor: d.cursorAt(typed.Start), typed: d.Source.Slice(typed), seen: map[offered]bool{}}
	c.result.Typed = typed
	if holder := c.behind.up(0); d.Source.Slice(c.previous.Span) == "." &&
		(d.tree.Kind(holder) == syntax.Get || d.tree.Kind(holder) == syntax.Super) {
		c.offerMembers(holder)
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
	return c.finish(g.keywords(c.typed))
}

// typedWord returns the part of a word before an offset, and false where no word can stand.
func (d document) typedWord(offset int32) (source.Span, bool) {
	typed := source.Span{Start: offset, End: offset}
	if _, inComment := d.commentAt(int(offset)); inComment {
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
	default:
		return typed, token.Class != syntax.StringToken && token.Class != syntax.NumberToken
	}
}

// A completer gathers candidates. It describes only those that are shown.
type completer struct {
	document
	cursor
	typed  string
	result Completions

	prefixed, scattered []candidate
	seen                map[offered]bool
}

type candidate struct {
	label    string
	describe func() Description
}

type offered struct {
	label string
	space resolve.NameSpace
}

// wants reports whether a name fits, is not hidden by a nearer one, and has room.
func (c *completer) wants(name offered) bool {
	switch quality := fit(c.typed, name.label); {
	case quality == NoFit || c.seen[name]:
		return false
	case len(c.prefixed) > MaxCompletions, quality == ScatteredFit && len(c.scattered) > MaxCompletions:
		return false
	default:
		c.seen[name] = true
		return c.isName(name.label)
	}
}

func (c *completer) add(label string, describe func() Description) {
	if fit(c.typed, label) == ScatteredFit {
		c.scattered = append(c.scattered, candidate{label, describe})
	} else {
		c.prefixed = append(c.prefixed, candidate{label, describe})
	}
}

func (c *completer) offerNames() {
	for id := range c.visibleBindings(c.cursor) {
		b := &c.Names.Bindings[id]
		if name := c.tree.Names[b.Name]; c.wants(offered{name, b.Space}) {
			c.add(name, func() Description { return c.describeBinding(id, b) })
		}
		if len(c.prefixed) > MaxCompletions {
			return
		}
		if b.IsGlobal() {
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
		b := &c.Names.Bindings[id]
		if name := c.tree.Names[b.Name]; c.wants(offered{label: name}) && c.Types().OfBinding(id).CanBe(lang.ClassType) {
			c.add(name, func() Description { return c.describeBinding(id, b) })
		}
	}
	c.offerGlobals(func(g *lang.Global) bool { return g.Kind != lang.Function })
}

func (c *completer) offerPausedLocals() {
	for _, name := range slices.Backward(c.Environment.Locals) {
		if c.wants(offered{label: name}) {
			c.add(name, func() Description { return Description{Kind: Variable, Signature: name, Detail: "local variable"} })
		}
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
		if include(g) && c.wants(offered{g.Name, resolve.SpaceOf(c.Language, g.Kind)}) {
			c.add(g.Name, func() Description { return c.describeGlobal(g) })
		}
	}
}

func (c *completer) offerMembers(holder syntax.NodeID) {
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
	if class := c.Types().Class(c.innermost(c.around, syntax.Class)); class != nil && class.Super != nil {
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
	if name := c.tree.Name(m.Name); c.wants(offered{label: name}) {
		c.add(name, func() Description { return c.describeMember(m) })
	}
}

func (c *completer) finish(keywords []Item) Completions {
	candidates := slices.Concat(c.prefixed, c.scattered)
	c.result.Incomplete = len(candidates) > MaxCompletions
	for _, candidate := range candidates[:min(len(candidates), MaxCompletions)] {
		c.result.Items = append(c.result.Items, Item{Label: candidate.label, Description: candidate.describe()})
	}
	c.result.Items = slices.Insert(c.result.Items, min(len(c.prefixed), MaxCompletions), keywords...)
	return c.result
}
