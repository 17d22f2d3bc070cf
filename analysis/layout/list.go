package layout

import "lectern/analysis/syntax"

// Step is the indentation of a nested line.
const Step = 2

// longList is the length from which a list of plain values is filled into lines.
const longList = 9

// Arguments writes a list in brackets with commas between its elements: on one
// line, or else indented between the brackets.
func (p *Printer) Arguments(tree *syntax.Tree, elements []syntax.NodeID, element func(syntax.NodeID)) {
	p.Token()
	if len(elements) == 0 && !p.AtComment() {
		p.Token()
		return
	}
	filled := len(elements) >= longList
	for _, n := range elements {
		filled = filled && tree.Kind(n).IsLeaf()
	}
	p.Group(func() {
		p.Indent(Step, func() {
			p.SoftLine()
			p.series(elements, filled, element, p.Token)
			if p.Peek() == "," {
				p.Token() // one after the last element
			}
			p.Comments()
		})
		p.SoftLine()
		p.Token()
	})
}

// Operands writes a run of operands, with an operator at the end of each but
// the last. If they do not fit, they fill their lines or else get one each.
func (p *Printer) Operands(operands []syntax.NodeID, indent int, filled bool, operand func(syntax.NodeID)) {
	p.Group(func() {
		p.Indent(indent, func() { p.series(operands, filled, operand, p.Infix) })
	})
}

// Commas writes a run of operands with commas between them, on one line or else each on its own.
func (p *Printer) Commas(operands []syntax.NodeID, indent int, operand func(syntax.NodeID)) {
	p.Group(func() {
		p.Indent(indent, func() { p.series(operands, false, operand, p.Token) })
	})
}

func (p *Printer) series(nodes []syntax.NodeID, filled bool, node func(syntax.NodeID), separator func()) {
	for i, n := range nodes {
		write := func() {
			node(n)
			if i < len(nodes)-1 {
				separator()
			}
		}
		switch {
		case i == 0:
			write()
		case filled:
			p.Fill(write)
		default:
			p.Line()
			write()
		}
	}
}
