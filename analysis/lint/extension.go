package lint

import (
	"fmt"
	"slices"

	"lectern/analysis/diag"
	"lectern/analysis/foreign"
	"lectern/analysis/lang"
	"lectern/analysis/resolve"
	"lectern/analysis/syntax"
)

// This file holds the checks of what extensions add, and the warnings that ask for one.

const codeBreakInCase diag.Code = "break-in-case"

// askFor makes a warning ask for an extension, and name it.
func (c *checker) askFor(extension string, d *diag.Diagnostic) {
	d.File = c.Tree.File
	d.Message += fmt.Sprintf(" without the `%s` extension", extension)
	c.Language.AskFor(extension, d)
}

// adviseExtension explains a name that an extension has, as a keyword or in its library.
func (c *checker) adviseExtension(d *diag.Diagnostic, n syntax.NodeID, as role) bool {
	name := c.Tree.Name(n)
	extension := c.Language.ExtensionWith(name)
	row := c.Language.Foreign.Name(name)
	switch {
	case as != asValue:
		return false
	case c.isMeantAsJump(n):
		d.Message, d.Help = fmt.Sprintf("%s has no `%s`", c.Language.Title, name), row.Help
		c.askFor(row.Extension, d)
	case row != nil && row.Extension != "":
		d.Help = fmt.Sprintf("`%s` is a statement only inside a loop, and with the `%s` extension", name, row.Extension)
	case extension != nil && !c.isOwnWord(n):
		c.askFor(extension.Name, d)
	default:
		return false
	}
	return true
}

// isOwnWord reports whether a program assigns an undefined name, or has a local of that name.
func (c *checker) isOwnWord(n syntax.NodeID) bool {
	u := &c.usages[c.Names.Of[n]]
	if !u.compared {
		u.compared, u.hasNamesake = true, c.namesake(n) != nil
	}
	return u.hasNamesake || c.Names.Binding(n).Is(resolve.Assigned)
}

// isMeantAsJump reports whether an expression is all of a statement such as `break;`, with its extension off.
func (c *checker) isMeantAsJump(n syntax.NodeID) bool {
	if c.loops == 0 || n != c.statement || c.Tree.Kind(n) != syntax.Name || !c.isUndefined(n) {
		return false
	}
	row := c.Language.Foreign.Name(c.Tree.Name(n))
	return row != nil && row.Extension != ""
}

// countRepeatedRequests leaves one warning for each undefined name that asks for an extension, with a count of the rest.
func (c *checker) countRepeatedRequests() {
	var requests []diag.Diagnostic
	c.found = slices.DeleteFunc(c.found, func(d diag.Diagnostic) bool {
		isRequest := d.Code == diag.UnboundName && d.Extension != ""
		if isRequest {
			requests = append(requests, d)
		}
		return isRequest
	})
	c.found = append(c.found, foreign.Tally(requests)...)
}

func (c *checker) switchStatement(n syntax.NodeID) exits {
	t := c.Tree
	value, cases := t.Switch(n)
	c.node(value)
	c.noteTests(value)
	var result exits
	if !t.IsDefault(t.LastChild(n)) {
		result = completes
	}
	for _, each := range cases {
		test, body := t.Pair(each)
		c.branch(test, false)
		e := c.branch(body, false)
		result = exits{result.asWritten | e.asWritten, result.asInferred | e.asInferred}
		if last := t.LastStatement(body); t.Kind(last) == syntax.Break && c.loops > 0 {
			c.warn(t.Span(last), diag.Diagnostic{
				Code:    codeBreakInCase,
				Message: "this `break` leaves the loop, not only the `switch`",
				Help:    "no case falls through to the next, so none needs a `break`",
				Fixes:   []diag.Fix{c.removal("Remove the `break`", t.Span(last))},
			})
		}
	}
	return result
}

// checkIndex checks an Index whose object must have one of the kinds.
func (c *checker) checkIndex(n syntax.NodeID, kinds lang.Types) {
	object, index := c.Tree.Pair(n)
	wrong, message := object, "only a list or a string has elements, but "
	switch {
	case c.allows(object, kinds):
		if c.allows(index, lang.FloatType) {
			return
		}
		wrong, message = index, "an index must be a number, but "
	case kinds == lang.ArrayType:
		message = "only the elements of a list can be assigned, but "
	}
	c.reportWillFail(wrong, diag.Diagnostic{Code: diag.Type, Message: message + c.describe(wrong), Labels: c.sourceOf(wrong)}, wrong)
}

// checkConcatenation checks a `+` that can write any value after or before a string.
func (c *checker) checkConcatenation(n syntax.NodeID) {
	left, right := c.Tree.Pair(n)
	a, b := c.Types.Of(left), c.Types.Of(right)
	if a.CanBe(lang.StringType) || b.CanBe(lang.StringType) || a.CanBe(b.Kinds&lang.FloatType) {
		return
	}
	c.reportWillFail(n, diag.Diagnostic{
		Code:    diag.Type,
		Message: fmt.Sprintf("`+` needs two numbers or a string, but these are %s and %s", c.noun(a), c.noun(b)),
	}, left, right)
}

// checkGetter checks a Get or a Super that may run a getter.
func (c *checker) checkGetter(n syntax.NodeID) {
	t := c.Tree
	object, name := t.Pair(n)
	members := c.Types.Named(t.Symbol(name))
	// With another member of this name, a field may hide the getter, or a subclass replace it.
	if t.Kind(n) == syntax.Get && t.Kind(object) == syntax.This && len(members) == 1 && members[0].Definition == c.function &&
		!c.Types.Open && c.isAlwaysReached() {
		c.reportWillFail(name, diag.Diagnostic{
			Code:    diag.StackOverflow,
			Message: fmt.Sprintf("the getter `%s` always reads itself, so the calls never end", t.Name(name)),
			Help:    "keep the value in a field of another name",
		}, n)
	}
	c.called = true
}
