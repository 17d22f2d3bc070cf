package layout

import "lectern/analysis/syntax"

// Step is the indentation of a nested line.
const Step = 2

// longList is the length from which a list of plain values is filled into lines.
const longList = 9

// Arguments writes a list in brackets with commas between its elements: on one
// line, or else indented between the brackets.
func (p *Printer) Arguments(tree *syntax.Tree, elements []syntax.NodeID, element func(syntax.NodeID)) {
	if p.Token(); len(elements) == 0 && !p.AtComment() {
		p.Token()
		return
	}
	filled := len(elements) >= longList
	for _, n := range elements {
		filled = filled && tree.Kind(n).IsLeaf()
	}
	p.Group(func() {
		p.Indent(Step, func() {
			for i, n := range elements {
				write := func() {
					if element(n); i < len(elements)-1 {
						p.Token()
					}
				}
				switch {
				case i == 0:
					p.SoftLine()
					write()
				case filled:
					p.Fill(write)
				default:
					p.Line()
					write()
				}
			}
			p.Comments()
		})
		p.SoftLine()
		p.Token()
	})
}
