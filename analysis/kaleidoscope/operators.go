package kaleidoscope

import (
	"strings"

	"lectern/analysis/lang"
	"lectern/analysis/source"
	"lectern/analysis/syntax"
)

// An operator's function is named by one of these words and its character.
const (
	prefixWord = "unary"
	binaryWord = "binary"
)

const (
	assignmentPrecedence = 2
	comparisonPrecedence = 10
	defaultPrecedence    = 30
	maxPrecedence        = 100
)

// operators says, by character, what is known at one point of a program.
type operators struct {
	prefix [128]bool
	// precedence is 0 for a character that is no binary operator.
	precedence [128]uint8
	// called means that the binary operator is a call of the program's function.
	called [128]bool
}

var builtinOps = [128]syntax.Op{
	'<': syntax.Below, '>': syntax.Above,
	'+': syntax.Add, '-': syntax.Subtract, '*': syntax.Multiply, '/': syntax.Divide,
}

func builtinOperators() operators {
	return operators{precedence: [128]uint8{
		'=': assignmentPrecedence, '<': comparisonPrecedence, '>': comparisonPrecedence, '+': 20, '-': 20, '*': 40, '/': 40,
	}}
}

func operatorsOf(env *lang.Environment) operators {
	o := builtinOperators()
	for char := byte('!'); char <= '~'; char++ {
		if source.IsWordByte(char) {
			continue
		}
		o.prefix[char] = env.Lookup(prefixWord+string(char)) != nil
		if g := env.Lookup(binaryWord + string(char)); g != nil && g.Precedence > 0 {
			o.define(char, g.Precedence)
		}
	}
	return o
}

// with returns a copy that also has a program's operator. A precedence of 0 makes it a prefix.
func (o operators) with(char byte, precedence int) *operators {
	if precedence == 0 {
		o.prefix[char] = true
	} else {
		o.define(char, precedence)
	}
	return &o
}

func (o *operators) define(char byte, precedence int) {
	o.precedence[char], o.called[char] = uint8(precedence), !isCore(char)
}

// isCore reports whether a binary operator's meaning cannot be replaced.
func isCore(char byte) bool { return strings.IndexByte("=<+-*", char) >= 0 }
