package repl

import (
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// In a session a call reaches the definition of its time. In a file it reaches the only
// one. So this file finds the expressions that ran before a function was replaced, and
// gives them versions of it, and of each function on the way to it:
//
//	def f(x) x;             def f_v1(x) x;           extern f(x);
//	def g(x) f(x) + 1;      def g_v1(x) f_v1(x) + 1; def g(x) f(x) + 1;
//	g(1);               ->  g_v1(1);
//	def f(x) x * 10;        def f(x) x * 10;

// A version is a definition under a new name.
type version struct {
	name string
	// definition is None for a function of the library.
	definition syntax.NodeID
	// callees holds the versions that it calls, by the function's own name.
	callees map[string]*version
	// declared means that the text so far has its head.
	declared bool
}

// A period is a part of the session in which no function that its expressions reach is defined.
type period struct {
	reached  map[string]bool
	versions map[string]*version
}

func newPeriod() period { return period{map[string]bool{}, map[string]*version{}} }

// findVersions follows the session from its start, and notes what each expression calls.
// In each of the spans `hoisted`, all definitions took effect before the first expression.
func (r *redefinitions) findVersions(hoisted []source.Span) {
	t := r.Tree
	items := t.Children(t.Root)
	inEffect, now := map[string]syntax.NodeID{}, newPeriod()
	defined := 0 // how many of the items have had their effect
	for i, item := range items {
		if t.Kind(item).IsDeclaration() {
			continue
		}
		start := t.Span(item).Start
		for len(hoisted) > 0 && hoisted[0].End <= start {
			hoisted = hoisted[1:]
		}
		isHoisted := func(later syntax.NodeID) bool {
			return len(hoisted) > 0 && hoisted[0].Start <= start && t.Span(later).Start < hoisted[0].End
		}
		for ; defined < len(items) && (defined < i || isHoisted(items[defined])); defined++ {
			if definition := items[defined]; t.Kind(definition) == syntax.Function {
				name := r.nameOf(definition)
				inEffect[name] = definition
				if now.reached[name] {
					now = newPeriod()
				}
			}
		}
		r.addVersions(item, inEffect, now)
		r.calleesOf[item] = now.versions
	}
}

// addVersions makes the versions that an expression needs and its period lacks.
func (r *redefinitions) addVersions(expression syntax.NodeID, inEffect map[string]syntax.NodeID, now period) {
	// Go down the calls, to find the functions that a file would get wrong.
	var outdated []string
	callers := map[string][]string{}
	for pending := r.calledNames(expression); len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if now.reached[name] {
			continue
		}
		now.reached[name] = true
		if r.isOutdated(name, inEffect[name]) {
			outdated = append(outdated, name)
		}
		for _, callee := range r.calledNames(inEffect[name]) {
			pending, callers[callee] = append(pending, callee), append(callers[callee], name)
			if now.versions[callee] != nil {
				outdated = append(outdated, name)
			}
		}
	}

	// Go back up, since their callers are outdated too.
	for ; len(outdated) > 0; outdated = outdated[1:] {
		if name := outdated[0]; now.versions[name] == nil {
			now.versions[name] = r.newVersion(name, inEffect[name], now)
			outdated = append(outdated, callers[name]...)
		}
	}
}

// isOutdated reports whether the session went on to replace a definition, or the library's function if that is None.
func (r *redefinitions) isOutdated(name string, definition syntax.NodeID) bool {
	all := r.definitions[name]
	if definition == syntax.None {
		return len(all) > 0 && r.Language.InLibrary(name) != nil
	}
	return definition != all[len(all)-1]
}

func (r *redefinitions) newVersion(name string, definition syntax.NodeID, now period) *version {
	if definition != syntax.None {
		v := &version{name: r.versionName(name), definition: definition, callees: now.versions}
		r.versionsOf[definition] = append(r.versionsOf[definition], v)
		return v
	}
	// The library's function has only its own name, so the session's has to give way.
	if all := r.definitions[name]; r.renamed[name] == nil {
		r.renamed[name] = &version{name: r.versionName(name), definition: all[len(all)-1]}
	}
	return &version{name: name, declared: true}
}

// versionName returns a new name such as f_v1, or for an operator one such as operator1.
func (r *redefinitions) versionName(name string) string {
	if first, _ := firstToken(r.Language, name); first.Span.Len() < len(name) {
		return r.unusedName("operator")
	}
	return r.unusedName(name + "_v")
}

// calledNames lists the functions and operators that an item calls.
func (r *redefinitions) calledNames(item syntax.NodeID) (names []string) {
	if item == syntax.None {
		return nil
	}
	r.Tree.Walk(item, func(n syntax.NodeID) bool {
		if r.Tree.Kind(n) == syntax.Call {
			names = append(names, r.nameOf(n))
		}
		return true
	})
	return names
}
