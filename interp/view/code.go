package view

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"lectern/analysis"
	"lectern/analysis/book"
	"lectern/analysis/diag"
	"lectern/interp/bytecode"
	"lectern/interp/clox"
	"lectern/interp/engine"
	"lectern/interp/llvmir"
)

func listBytecode(out *bufio.Writer, file *analysis.File) error {
	lines, err := engine.Listing(file)
	if err != nil {
		return err
	}
	gap := ""
	for line := range lines {
		switch line.Kind {
		case bytecode.TitleLine:
			out.WriteString(gap)
			gap = "\n"
		case bytecode.InstructionLine:
			out.WriteString("       ")
		default:
		}
		out.WriteString(line.Text + "\n")
	}
	return nil
}

func listMachineCode(out *bufio.Writer, file *analysis.File) error {
	return engine.ListMachineCode(out, file)
}

func (v View) bookChunks(file *analysis.File) ([]clox.Chunk, error) {
	if !file.Language.InBook {
		return nil, UnavailableError("clox compiles only Lox, and this is " + file.Language.Title)
	}
	return clox.Compile(file, cmp.Or(v.Chapter, book.CLast))
}

func (v View) listBookBytecode(out *bufio.Writer, file *analysis.File) error {
	chunks, err := v.bookChunks(file)
	for _, chunk := range chunks {
		out.WriteString(diag.HarmlessLines(chunk.String()))
	}
	return err
}

func listIR(out *bufio.Writer, file *analysis.File) error {
	if !llvmir.Supports(file.Language) {
		var supported []string
		for _, language := range analysis.Languages {
			if llvmir.Supports(language) {
				supported = append(supported, language.Title)
			}
		}
		return UnavailableError(fmt.Sprintf("there is LLVM IR only for %s, and this is %s", strings.Join(supported, " and "), file.Language.Title))
	}
	if len(file.Errors) > 0 {
		return &file.Errors[0]
	}
	var module llvmir.Module
	module.Add(file)
	out.WriteString(module.String())
	return nil
}
