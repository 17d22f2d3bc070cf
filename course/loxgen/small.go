package loxgen

import (
	"fmt"
	"slices"
	"strings"

	"lectern/analysis/book"
)

// A small generator writes a program of a dozen statements, with only what a chapter has.
//
// Its variables all hold numbers, or all strings, and no two literals are the same.
// So it shows at once when an interpreter reads the wrong slot or upvalue. Its
// functions take one argument, and call only those that ended above them.
type small struct {
	generator
	chapter book.Chapter
	// hasStrings makes the values objects, which a collector could free too soon.
	hasStrings bool
	literals   int
	// firstOwn is the index of the first variable of the current function.
	firstOwn int
	// collections is how many more statements may make a collector run.
	collections int
}

// keepers are globals that hold a function after its scope has ended. Only top-level code calls them.
var keepers = []string{"first", "second"}

// globalCount is how many variables are declared before any scope opens.
const globalCount = 2

func (s *small) program() string {
	const collector book.Chapter = 26
	s.hasStrings, s.budget = s.oneIn(3), 3+s.random.IntN(10)
	if s.chapter >= collector && s.oneIn(6) {
		s.hasStrings, s.collections = true, 2
	}
	for _, name := range []string{"g", "h"} {
		s.line("var %s = %s;", name, s.literal())
		s.variables = append(s.variables, variable{name: name, sort: number})
	}
	if s.chapter.Has(book.Functions) {
		s.line("fun same(x) { return x; }")
		s.line("var %s = same; var %s = same;", keepers[0], keepers[1])
	}
	for range 1 + s.random.IntN(3) {
		s.compound()
		s.collect()
		for i := 0; i < 3 && s.chapter.Has(book.Functions); i++ {
			s.line("print %s(%s);", pick(&s.generator, keepers...), s.literal())
		}
	}
	s.line("print g; print h;")
	return strings.Join(s.lines, "\n")
}

func (s *small) collect() {
	if s.collections > 0 && s.loops == 0 {
		s.collections--
		s.line("for (var n = 0; n < 40000; n = n + 1) { fun garbage() {} }")
	}
}

func (s *small) literal() string {
	s.literals++
	if s.hasStrings {
		return fmt.Sprintf(`"%c" + "%d"`, 'a'+s.literals%26, s.literals)
	}
	return fmt.Sprint(s.literals * s.literals)
}

// name returns a variable of a sort that the code may use, or "".
func (s *small) name(wanted sort) string {
	usable := slices.DeleteFunc(s.visible(), func(v variable) bool {
		last := len(s.variables) - 1
		for s.variables[last].name != v.name {
			last--
		}
		isCaptured := globalCount <= last && last < s.firstOwn
		return v.sort != wanted || isCaptured && !s.chapter.Has(book.Closures)
	})
	if len(usable) == 0 {
		return ""
	}
	return pick(&s.generator, usable...).name
}

func (s *small) value(depth int) string {
	name, function, instance := s.name(number), s.name(function1), s.name(object)
	switch choice := s.random.IntN(12); {
	case name == "" || choice == 0:
		return s.literal()
	case depth == 0 || choice < 4:
		return name
	case choice == 4:
		return fmt.Sprintf("(%s = %s)", name, s.value(depth-1))
	case choice == 5 && s.chapter.Has(book.ControlFlow):
		return fmt.Sprintf("(%s and %s or %s)", s.condition(), s.value(depth-1), s.value(0))
	case choice < 8 && function != "":
		return fmt.Sprintf("%s(%s)", function, s.value(depth-1))
	case choice < 10 && instance != "":
		return s.member(instance, s.value(depth-1))
	case s.hasStrings: // one side is a literal, so that no loop doubles a string
		return s.value(depth-1) + " + " + s.literal()
	case choice == 10 && s.chapter.Has(book.Functions) && s.oneIn(3):
		return "clock() * 0 + " + name
	default:
		return s.value(depth-1) + pick(&s.generator, " + ", " - ", " + -") + s.value(depth-1)
	}
}

func (s *small) member(instance, value string) string {
	forms := []string{"%[1]s.field", "(%s.field = %s)"}
	if s.chapter.Has(book.Methods) && instance != "this" {
		forms = append(forms, "%s.method(%s)", "(%s.method)(%s)")
	}
	return fmt.Sprintf(pick(&s.generator, forms...), instance, value)
}

func (s *small) condition() string {
	return pick(&s.generator, "true", "false", "nil", "!nil", s.value(0)+" == "+s.value(0), s.value(0)+" != "+s.value(0))
}

// newName returns a name that may hide an outer one, but is new in its scope.
func (s *small) newName(names ...string) string {
	name := pick(&s.generator, names...)
	isTaken := func(v variable) bool { return v.name == name }
	// Before it has a resolver, jlox lets a later declaration change what a function sees.
	for slices.ContainsFunc(s.variables[s.scope:], isTaken) || !s.chapter.Has(book.Resolution) && slices.ContainsFunc(s.variables, isTaken) {
		name += "x"
	}
	s.variables = append(s.variables, variable{name: name})
	return name
}

func (s *small) statements() {
	for range 2 + s.random.IntN(4) {
		switch choice := s.random.IntN(10); {
		case choice < 3 && s.budget > 0 && s.indent < 4:
			s.budget--
			s.compound()
		case choice < 6:
			s.line("var %s = %s;", s.newName("a", "b", "c", "d"), s.value(1))
			s.define(number)
		case choice == 6:
			s.line("%s;", s.value(2))
		case choice == 7 && s.name(number) != "":
			s.line("%s = %s;", s.name(number), s.value(1))
		default:
			s.line("print %s;", s.value(2))
		}
	}
	if s.oneIn(4) && s.returns == none {
		s.collect()
	}
	s.line("print %s;", s.value(0))
}

func (s *small) compound() {
	choices := []func(){s.statements}
	for _, c := range []struct {
		needs book.Feature
		write []func()
	}{
		{book.Blocks, []func(){s.nested, s.nested}},
		{book.ControlFlow, []func(){s.branch, s.repeat}},
		{book.Functions, []func(){s.fun, s.fun, s.fun, s.fun}},
		{book.Classes, []func(){s.instance}},
	} {
		if s.chapter.Has(c.needs) {
			choices = append(choices, c.write...)
		}
	}
	if len(choices) > 1 {
		choices = choices[1:]
	}
	pick(&s.generator, choices...)()
}

func (s *small) nested() {
	s.line("{")
	s.scoped(s.statements)
}

func (s *small) branch() {
	s.line("if (%s) {", s.condition())
	s.scoped(func() {
		s.statements()
		if s.returns != none && s.oneIn(3) {
			s.line("return %s;", s.value(1))
		}
	})
	if s.oneIn(2) {
		s.line("else {")
		s.scoped(s.statements)
	}
}

func (s *small) repeat() {
	s.loops++
	counter := fmt.Sprint("i", len(s.lines))
	switch s.random.IntN(3) {
	case 0:
		s.line("for (var %s = 0; %[1]s < 2; %[1]s = %[1]s + 1) {", counter)
	case 1:
		s.line("var %s; for (%[1]s = 0; (%[1]s = %[1]s + 1) < 3;) {", counter)
	default:
		s.line("var %s = 0; while ((%[1]s = %[1]s + 1) < 3) {", counter)
	}
	s.scoped(s.statements)
	s.loops--
}

// body writes a function after its name. A method can use `this`.
func (s *small) body(head string, isMethod bool, result func() string) {
	outer, outerOwn := s.frame, s.firstOwn
	s.returns, s.firstOwn = number, len(s.variables)
	s.line("%s(x) {", head)
	s.scoped(func() {
		s.variables = append(s.variables, variable{name: "x", sort: number})
		if isMethod {
			s.variables = append(s.variables, variable{name: "this", sort: object})
		}
		s.statements()
		s.line("return %s;", result())
	})
	s.frame, s.firstOwn = outer, outerOwn
}

func (s *small) fun() {
	name := s.newName(fmt.Sprint("f", len(s.lines)))
	s.body("fun "+name, false, func() string { return s.value(2) })
	s.define(function1)
	if s.oneIn(2) {
		s.line("%s = %s;", pick(&s.generator, keepers...), name)
	}
	if !s.oneIn(4) {
		s.line("print %s(%s);", name, s.value(0))
	}
}

// instance writes a class, perhaps a subclass of that, and an instance with a field.
func (s *small) instance() {
	class, argument := fmt.Sprint("C", len(s.lines)), ""
	s.line("class %s {", class)
	s.scoped(func() {
		if !s.chapter.Has(book.Methods) {
			return
		}
		if s.oneIn(2) {
			argument = s.literal()
			s.line("init(x) { this.field = x; %s}", pick(&s.generator, "", "return; "))
		}
		s.body("method", true, func() string { return s.value(2) })
	})
	if s.chapter.Has(book.Inheritance) && s.oneIn(2) {
		s.line("class Sub%s < %[1]s {", class)
		class = "Sub" + class
		s.scoped(func() {
			if !s.oneIn(4) {
				s.body("method", true, func() string { return pick(&s.generator, "super.method(x)", "(super.method)(x)") })
			}
		})
	}
	name := s.newName(fmt.Sprint("o", len(s.lines)))
	s.line("var %s = %s(%s); %[1]s.field = %[4]s;", name, class, argument, s.value(0))
	s.define(object)
	if s.chapter.Has(book.Methods) && s.oneIn(3) {
		s.line("%s = %s.method;", pick(&s.generator, keepers...), name)
	}
	s.line("print %s;", s.member(name, s.literal()))
}
