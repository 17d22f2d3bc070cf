package lint

import (
	"fmt"

	"lectern/analysis/diag"
	"lectern/analysis/infer"
	"lectern/analysis/lang"
	"lectern/analysis/syntax"
)

const callable = lang.FunctionType | lang.ClassType

func (c *checker) call(n syntax.NodeID) exits {
	t := c.Tree
	callee, arguments := t.Call(n)
	if t.Kind(callee) == syntax.Name {
		c.usages[c.Names.Of[callee]].calls++
		if c.isUndefined(callee) && c.checkForm(n) {
			return completes // it is meant as a special form
		}
	}
	target := c.Types.Of(callee)
	native := c.Types.Native(target)
	if c.loops > 0 && native == nil {
		for _, part := range t.Children(n) {
			c.noteLambda(part, 0)
		}
	}
	c.all(t.Children(n))
	e := completes
	switch {
	case c.Language.Rules.DeclareBeforeCall:
		c.checkDeclaredCall(n, target.Decl)
	case native != nil:
		e = c.checkNativeCall(n, native, callee, arguments)
	default:
		c.checkCall(n, callee, target)
	}
	c.called = true
	return e
}

func (c *checker) checkCall(n, callee syntax.NodeID, target infer.Type) {
	switch {
	case !c.allows(callee, callable):
		c.reportWillFail(c.lastName(callee), diag.Diagnostic{
			Code:    diag.NotCallable,
			Message: c.describe(callee) + ", which cannot be called",
			Labels:  c.sourceOf(callee),
			Help:    c.helpForValue(n),
		}, callee)
	case target.Decl == syntax.None:
		c.checkAnyMethod(n)
	case target.CanBe(lang.ClassType):
		if target.Exact { // a subclass may have another initializer
			c.checkConstruction(n, c.Types.Class(target.Decl))
		}
	default:
		c.checkFunctionCall(n, target.Decl)
	}
}

// helpForValue explains a call of a value that is there by mistake.
func (c *checker) helpForValue(call syntax.NodeID) string {
	t := c.Tree
	callee := t.Child(call, 0)
	if b := c.Names.Binding(callee); t.Kind(callee) == syntax.Name && b != nil && !b.IsGlobal() {
		if outside := c.Environment.Lookup(t.Name(callee)); outside != nil && outside.Kind == lang.Function {
			return fmt.Sprintf("this variable hides the function `%s`: give it another name", outside.Name)
		}
	}
	if t.Kind(callee) == syntax.Get && c.Types.MayRunGetter(callee) {
		return "a getter runs when it is read: leave out the parentheses"
	}
	switch second := t.Child(call, 1); {
	case !c.isPrefixCall(call):
		return ""
	case second == syntax.None:
		return "parentheses always mean a call: leave them out"
	case t.Kind(second) == syntax.Name && c.Types.Of(second).Kinds == lang.FunctionType:
		return fmt.Sprintf("the function comes first: `(%s ...)`", t.Name(second))
	default:
		return "the first thing in parentheses is called; a list of data needs `list` or a quote mark"
	}
}

// isPrefixCall reports whether a call is written as `(f a b)`.
func (c *checker) isPrefixCall(call syntax.NodeID) bool {
	// A call that the parser implied starts where its callee does.
	return c.Language.Calls == lang.CalleeInside && c.Tree.Span(call).Start < c.Tree.Span(c.Tree.Child(call, 0)).Start
}

// checkDeclaredCall checks a call whose count of arguments the resolver has checked.
func (c *checker) checkDeclaredCall(n, function syntax.NodeID) {
	t := c.Tree
	callee := t.Child(n, 0)
	if t.Kind(function) == syntax.Function {
		c.checkRecursion(n, function)
	} else if t.Kind(function) == syntax.Extern && c.Names.Outside[c.Names.Of[callee]] == nil {
		d := diag.Diagnostic{
			Code:    diag.UnresolvedExtern,
			Message: fmt.Sprintf("nothing defines the external function `%s`", t.Name(callee)),
			Labels:  c.label(t.Child(function, 0), "only declared here"),
			Help:    c.Language.Help.UnresolvedExtern,
		}
		if near := c.nearest(t.Name(callee), c.outsideNames()); near != "" {
			d.Help = fmt.Sprintf("did you mean the library's `%s`?", near)
		}
		c.reportWillFail(callee, d, callee)
	}
}

func (c *checker) checkConstruction(n syntax.NodeID, class *infer.Class) {
	if class == nil {
		return
	}
	if initializer := c.Types.Initializer(class); initializer != nil {
		c.checkFunctionCall(n, initializer.Definition)
	} else if callee, arguments := c.Tree.Call(n); len(arguments) > 0 && !class.MayHaveMore {
		d := c.countMismatch(n, "no arguments")
		d.Labels = c.label(c.Tree.Child(class.Node, 0), "this class has no `init` method")
		d.Help = "a class passes its arguments to the method that is named `init`"
		c.reportWillFail(c.lastName(callee), d, callee)
	}
}

// arity returns how many parameters a function has that must be given, and whether it takes more.
func (c *checker) arity(function syntax.NodeID) (count int, variadic bool) {
	count = len(c.Tree.Children(c.Tree.Child(function, 1)))
	if c.Tree.IsVariadic(function) {
		return count - 1, true
	}
	return count, false
}

func (c *checker) checkFunctionCall(n, function syntax.NodeID) {
	t := c.Tree
	callee, arguments := t.Call(n)
	if t.Has(t.Child(function, 1), syntax.Damaged) {
		return
	}
	want, variadic := c.arity(function)
	if len(arguments) == want || variadic && len(arguments) > want {
		c.checkNeeds(n, function)
		c.checkRecursion(n, function)
		c.noteStep(n, function)
		return
	}
	takes := diag.Plural(want, "argument")
	if variadic {
		takes = "at least " + takes
	}
	d := c.countMismatch(n, takes)
	d.Labels = c.label(t.Child(function, 1), "its parameters")
	if first := t.Child(t.Child(function, 1), 0); len(arguments) == want-1 && t.Kind(function) == syntax.Method {
		if row := c.Language.Foreign.Name(t.Name(first)); row != nil && c.keyword(row.Meant).Places&lang.InMethod != 0 {
			d.Help = fmt.Sprintf("a method needs no parameter `%s`: it has `%s`", t.Name(first), row.Meant)
		}
	}
	c.reportWillFail(c.lastName(callee), d, callee)
}

// checkAnyMethod checks `object.name(...)` where the object's class is not known.
// If all the methods of that name take the same count, a call with another will fail.
func (c *checker) checkAnyMethod(n syntax.NodeID) {
	const mostMethods = 16
	t := c.Tree
	callee, arguments := t.Call(n)
	if t.Kind(callee) != syntax.Get || c.Types.Of(callee).Kinds != lang.FunctionType || c.Types.MayRunGetter(callee) {
		return
	}
	members := c.Types.Named(t.Symbol(t.Child(callee, 1)))
	if len(members) == 0 || len(members) > mostMethods {
		return
	}
	want, _ := c.arity(members[0].Definition)
	for i := range members {
		count, _ := c.arity(members[i].Definition)
		if !members[i].IsMethod || count != want {
			return
		}
	}
	if want != len(arguments) {
		c.checkFunctionCall(n, members[0].Definition)
	}
}

func (c *checker) checkNativeCall(n syntax.NodeID, native *lang.Global, callee syntax.NodeID, arguments []syntax.NodeID) exits {
	if !native.Accepts(len(arguments)) {
		d := c.countMismatch(n, describeArity(native))
		d.Help = fmt.Sprintf("it is declared as `%s`", c.Language.Signature(native))
		c.reportWillFail(c.lastName(callee), d, callee)
		return completes
	}
	if native.Yields == lang.BoolType {
		c.noteTestedArguments(native, arguments) // its answer may reach a condition through a variable or a function
	}
	for i, argument := range arguments {
		if kinds := native.TakesAt(i); kinds != 0 && !c.allows(argument, kinds) {
			c.reportWillFail(argument, diag.Diagnostic{
				Code:    diag.Type,
				Message: fmt.Sprintf("`%s` needs %s here, but %s", native.Name, c.noun(infer.Type{Kinds: kinds}), c.describe(argument)),
				Labels:  c.sourceOf(argument),
			}, callee, argument)
			break
		}
	}
	if native.Ends && c.Types.Of(callee).Kinds == lang.FunctionType {
		return endsProgram
	}
	return completes
}

func describeArity(native *lang.Global) string {
	most := len(native.Parameters)
	switch least := most - native.Optional; {
	case native.Variadic:
		return "at least " + diag.Plural(least-1, "argument")
	case least < most:
		return fmt.Sprintf("%d to %d arguments", least, most)
	default:
		return diag.Plural(most, "argument")
	}
}

func (c *checker) countMismatch(call syntax.NodeID, takes string) diag.Diagnostic {
	callee, arguments := c.Tree.Call(call)
	return diag.Diagnostic{
		Code:    diag.ArgumentCount,
		Message: fmt.Sprintf("%s takes %s, but this call gives %d", c.subject(callee), takes, len(arguments)),
	}
}
